"""A stand-in for GitHub's contents API and raw file server, following their documented replies."""

import base64
import hashlib
import json
import time
from urllib.parse import parse_qsl, unquote, urlsplit

from artsdata_assets.demo.server import LoopbackServer, Response

INLINE_BYTES = 2**20
WRITE_BYTES = 40 * 2**20
"""Not documented: several users have measured it."""


def git_id(kind, data):
    return hashlib.sha1(f"{kind} {len(data)}\0".encode() + data).hexdigest()


def problem(status, message, headers=None):
    return Response.json({"message": message}, status, headers)


class StandInGitHub(LoopbackServer):
    """One public repository.

    `before_writes` holds what the next PUTs meet, in turn: a Response that is sent in place of the write, or a
    function that is called first, such as someone else's commit. `anonymous_calls` is what is left of the hourly
    limit for calls with no token.
    """

    runner_token = "token-of-the-runner"

    def __init__(self, repository="team/data", token="token-for-tests"):
        super().__init__()
        self.repository, self.token = repository, token
        self.trees = {}
        self.branches = {"main": []}
        self.before_writes = []
        self.anonymous_calls = 60
        self.routes |= {f"/repos/{repository}/*": self.api, f"/raw/{repository}/*": self.raw}

    def environment(self):
        return {"GITHUB_API_URL": self.origin, "GITHUB_RAW_URL": self.url("/raw"), "GITHUB_TOKEN": self.token}

    def keys(self):
        """The keys of a source that is hosted here."""
        return {"repository": self.repository, "token": "${GITHUB_TOKEN}"}

    def files(self, reference="main"):
        return self.trees.get(self.head(reference), {})

    def head(self, reference="main"):
        commits = self.branches.get("main" if reference == "HEAD" else reference)
        return commits[-1] if commits else reference if reference in self.trees else None

    def commit(self, path, data, branch="main"):
        commit = git_id("commit", str(len(self.trees)).encode())
        self.trees[commit] = self.files(branch) | {path: data}
        self.branches.setdefault(branch, []).append(commit)
        return commit

    @property
    def writes(self):
        return [request for request in self.requests if request.method == "PUT"]

    def raw(self, request):
        wanted = unquote(request.path).removeprefix(f"/raw/{self.repository}/").removeprefix("refs/heads/")
        for reference in ("HEAD", *self.branches, *self.trees):
            data = self.files(reference).get(wanted.removeprefix(f"{reference}/"))
            if wanted.startswith(f"{reference}/") and data is not None:
                return Response(data, content_type="text/plain")
        return Response("404: Not Found", 404)

    def api(self, request):
        authorization = request.headers.get("Authorization")
        readers = (None, f"Bearer {self.runner_token}") if request.method == "GET" else ()
        if authorization not in (f"Bearer {self.token}", *readers):
            return problem(401, "Bad credentials")
        self.anonymous_calls -= authorization is None
        if authorization is None and self.anonymous_calls < 0:
            limit = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 200)}
            return problem(403, "API rate limit exceeded", limit)
        url = urlsplit(request.path)
        resource, _, rest = unquote(url.path).removeprefix(f"/repos/{self.repository}/").partition("/")
        query = dict(parse_qsl(url.query))
        if resource == "commits":
            return self.one_commit(rest) if rest else self.commits_changing(query["path"], query.get("sha", "main"))
        if request.method == "PUT":
            return self.put(rest, json.loads(request.body))
        return self.get(rest, query.get("ref", "main"), request.headers["Accept"])

    def one_commit(self, reference):
        commit = self.head(reference)
        return Response.json({"sha": commit}) if commit else problem(422, f"No commit found for SHA: {reference}")

    def commits_changing(self, path, branch):
        commits = self.branches[branch]
        pairs = zip(commits, [None, *commits], strict=False)
        changing = [new for new, old in pairs if self.files(new).get(path) != self.files(old).get(path)]
        return Response.json([{"sha": commit} for commit in reversed(changing)])

    def get(self, path, reference, accept):
        data = self.files(reference).get(path)
        if data is None:
            return problem(404, "Not Found")
        if ".raw" in accept:
            return Response(data, content_type=accept)
        entry = {"sha": git_id("blob", data), "size": len(data), "encoding": "none", "content": ""}
        if len(data) <= INLINE_BYTES:
            return Response.json(entry | {"encoding": "base64", "content": base64.encodebytes(data).decode()})
        return Response.json(entry) if ".object" in accept else problem(403, "This API returns blobs up to 1 MB")

    def put(self, path, change):
        interruption = self.before_writes.pop(0) if self.before_writes else None
        if isinstance(interruption, Response):
            return interruption
        if interruption:
            interruption()
        branch = change.get("branch", "main")
        if branch not in self.branches:
            return problem(404, f"Branch {branch} not found")
        old = self.files(branch).get(path)
        if old is not None and "sha" not in change:
            return problem(422, 'Invalid request.\n\n"sha" wasn\'t supplied.')
        if old is not None and change["sha"] != git_id("blob", old):
            return problem(409, f"{path} does not match {change['sha']}")
        data = base64.b64decode(change["content"])
        if len(data) > WRITE_BYTES:
            return problem(422, "Sorry, the file is too large to be processed.")
        reply = {"content": {"sha": git_id("blob", data)}, "commit": {"sha": self.commit(path, data, branch)}}
        return Response.json(reply, 201 if old is None else 200)
