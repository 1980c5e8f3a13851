load_from:
  - python_module:
      module_name: artsdata_assets.definitions
      location_name: artsdata
