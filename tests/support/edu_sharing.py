"""A stand-in for the search route of an edu-sharing repository, following its documented replies."""

import json

from artsdata_assets.demo.server import Response

ROUTE = "/edu-sharing/rest/search/v1/queries/-home-/mds_oeh/wlo_crawler_element?propertyFilter=-all-"


def record(name, inherited, unlisted=None):
    listed = {"cclom:general_identifier": [name], "ccm:oeh_crawler_data_inherit": list(inherited)}
    return listed | inherited | (unlisted or {})


def serve_templates(server, *records, route=ROUTE):
    """Returns the repository's base URL. An unknown name gets HTTP 200 and no node, as on the real one."""

    def search(request):
        [criterion] = json.loads(request.body)["criteria"]
        if (request.method, criterion["property"]) != ("POST", "ccm:general_identifier"):
            return Response.json({"error": "BadRequest", "message": "", "stacktraceArray": []}, 400)
        nodes = [{"properties": found} for found in records if found["cclom:general_identifier"] == criterion["values"]]
        pagination = {"total": len(nodes), "from": 0, "count": len(nodes)}
        return Response.json({"nodes": nodes, "pagination": pagination, "facets": []})

    server.routes[route] = search
    return server.url("/edu-sharing/")
