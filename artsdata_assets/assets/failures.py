from artsdata_assets.resources.failures import explained as explained
