"""The checks of a source's report, as Dagster's UI shows them."""

import dagster as dg

from artsdata_assets.demo.server import Response
from artsdata_assets.deployment.instance import open_instance
from tests.support.command import run, write_source
from tests.support.samples import anchors, event, html


def test_a_failed_crawl_leaves_each_check_as_the_last_report_had_it(site):
    write_source(page_url=site.url(), entity_identifier="a.event")
    site.routes |= {"/": anchors("/show"), "/show": html(event("Homeless", location=None))}
    run()
    site.routes["/"] = Response("Not found", 404)
    run(code=1)
    keys = [
        dg.AssetCheckKey(dg.AssetKey("validation_report"), name) for name in ("fits_the_shapes", "passes_the_gates")
    ]
    with open_instance() as instance:
        shown = instance.event_log_storage.get_asset_check_partition_info(keys)
    assert all(row.is_current for row in shown)
    assert {(row.check_key.name, row.partition_key, row.latest_execution_status.value) for row in shown} == {
        ("fits_the_shapes", "venue", "FAILED"),
        ("passes_the_gates", "venue", "SUCCEEDED"),
    }
