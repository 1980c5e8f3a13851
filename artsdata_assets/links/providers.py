"""What we know about particular sites. To add one, add a declaration here."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from artsdata_assets.compare.urls import is_in_domains


@dataclass(frozen=True, kw_only=True)
class Provider:
    """A site's URLs. Patterns match a whole path, with no final slash. They may name the groups `id` and `user`."""

    name: str
    domains: tuple[str, ...] = ()
    """Its domains, subdomains included. With none, it takes every site."""
    host: str = ""
    """The host that `www.`, mobile and language hosts of its domains stand for."""
    rewrites: Mapping[str, str] = field(default_factory=dict)
    """Other spellings of a host and path, and the usual spelling of each."""
    items: tuple[str, ...] = ()
    profiles: tuple[str, ...] = ()
    id_parameters: tuple[str, ...] = ()
    """Query parameters that hold the id when the path does not."""
    need_id: tuple[str, ...] = ()
    """Paths that are ignored without one of those, as when a deleted video leads to the list of all videos."""
    ignored: tuple[str, ...] = ()
    """Paths of login and consent pages: never followed, and never taken as a link's URL."""
    walls: tuple[str, ...] = ()
    """Searched for in the lower-case title: the page asks for a login in place of its content."""
    removed: tuple[str, ...] = ()
    """Its own tracking parameters."""
    oembed: str = ""
    """Its oEmbed endpoint."""
    trusts_canonical: bool = True
    """Whether the canonical URL that its pages state may replace a link's own."""

    def serves(self, host: str) -> bool:
        return not self.domains or is_in_domains(host, self.domains)


PAGE = Provider(name="page")
"""Stands for every site that has no declaration."""
FILE = Provider(name="file", items=(r".*\.(?:png|gif|jpe?g|webp|bmp|tiff?|svg|pdf|csv|mp[34]|ogg|mov|wav)",))

PROVIDERS = [
    Provider(
        name="youtube",
        domains=("youtube.com", "youtube-nocookie.com", "youtu.be"),
        host="www.youtube.com",
        rewrites={
            r"youtu\.be/([\w-]{9,11})": r"www.youtube.com/watch?v=\1",
            r"www\.youtube(?:-nocookie)?\.com/embed/videoseries": "www.youtube.com/playlist",
            r"[^/]+/(?:embed|v|e|shorts|live)/([\w-]{9,11})": r"www.youtube.com/watch?v=\1",
            r"([^/]+/(?:@|(?:channel|user|c)/)[^/]+)/(?:featured|videos|about|playlists|shorts|streams)": r"\1",
        },
        items=("/watch", "/playlist"),
        profiles=(r"/channel/(?P<id>[\w-]+)", r"/(?!results$)(?:@|user/|c/)?(?P<user>[^/]+)"),
        id_parameters=("v", "list"),
        need_id=("/watch", "/playlist"),
        ignored=("/m", "/ml", "/d", "/signin", "/supported_browsers"),
        removed=("si", "feature", "pp", "app", "ab_channel", "view_as", "sub_confirmation", "themeRefresh", "cbrd"),
        oembed="https://www.youtube.com/oembed",
    ),
    Provider(
        name="vimeo",
        domains=("vimeo.com",),
        host="vimeo.com",
        rewrites={r"player\.vimeo\.com/video/(\d+)": r"vimeo.com/\1"},
        items=(r"/(?P<id>\d+)(?:/\w+)?", r"/(?:channels/[^/]+|groups/[^/]+/videos|showcase|album|event)/(?P<id>\d+)"),
        profiles=(r"/(?:channels/)?(?P<user>[\w-]+)",),
        ignored=("/log_in", "/join"),
        removed=("share", "fl", "fe"),
        oembed="https://vimeo.com/api/oembed.json",
    ),
    Provider(
        name="soundcloud",
        domains=("soundcloud.com",),
        host="soundcloud.com",
        rewrites={r"(soundcloud\.com/[\w-]+)/(?:tracks|sets|albums)": r"\1"},
        items=(r"/(?P<user>[\w-]+)/(?:sets/)?(?P<id>[\w-]+)(?:/s-\w+)?",),
        profiles=(r"/(?P<user>[\w-]+)",),
        ignored=("/signin",),
        removed=("si", "ref", "p", "c"),
        oembed="https://soundcloud.com/oembed",
    ),
    Provider(
        name="spotify",
        domains=("open.spotify.com", "play.spotify.com"),
        host="open.spotify.com",
        rewrites={r"[^/]+/(?:intl-[\w-]+|embed)/(.+)": r"open.spotify.com/\1"},
        items=(r"/(?:track|album|playlist|episode|concert)/(?P<id>\w+)",),
        profiles=(r"/(?:artist|show)/(?P<id>\w+)", r"/user/(?P<user>[^/]+)"),
        ignored=("/login",),
        removed=("si", "nd", "dlsi", "dl_branch", "context", "autoplay"),
        oembed="https://open.spotify.com/oembed",
    ),
    Provider(
        name="twitter",  # Pender's clients know X by this name.
        domains=("x.com", "twitter.com"),
        host="x.com",
        rewrites={r"x\.com/@(\w+)": r"x.com/\1"},
        items=(r"/(?:i/web|i|(?P<user>\w{1,15}))/status/(?P<id>\d+)(?:/(?:photo|video)/\d)?", "/search"),
        profiles=(r"/(?P<user>\w{1,15})",),
        ignored=("/", "/home", "/login", "/i/flow/.*", "/account/access", "/share"),
        removed=("s", "t", "lang", "ref_src", "ref_url", "mx"),
        oembed="https://publish.x.com/oembed",
        trusts_canonical=False,
    ),
    Provider(
        name="facebook",
        domains=("facebook.com", "fb.com"),
        host="www.facebook.com",
        rewrites={r"([^/]+)/pg/([^/]+)(?:/(?:about|posts|events))?": r"\1/\2"},
        items=(
            r"/(?:events|reel|groups/[^/]+/(?:posts|permalink))/(?:[^/]+/){0,2}?(?P<id>\d+)(?:/\d+)?",
            r"/(?P<user>[^/]+)/(?:posts|photos|videos)/(?:[^/]+/)?(?P<id>\w+)",
            r"/(?:watch|photo|(?:photo|permalink|story|video)\.php|(?:groups|share)/.+)",
        ),
        profiles=(
            r"/(?:pages|people)/(?:category/[^/]+/)?(?P<user>[^/]+)/(?P<id>\w+)",
            r"/profile\.php",
            r"/(?!sharer\.php)(?:p/)?(?P<user>[^/]+)(?:/(?:about|events))?",
        ),
        id_parameters=("story_fbid", "fbid", "v", "id"),
        need_id=("/watch", "/photo", r"/(?:photo|permalink|story|video|profile)\.php"),
        ignored=("/", r"/login(?:\.php|/.*)?", "/checkpoint(?:/.*)?", "/cookie/consent.*", "/privacy/consent.*"),
        walls=("log in or sign up", "(log in ?to|se connecter à|connectez-vous à) facebook", "^facebook$"),
        removed=(
            *("mibextid", "ref", "fref", "hc_ref", "locale", "rdid", "share_url", "_rdr", "_rdc", "__tn__", "sfnsn"),
            *("acontext", "paipv", "eav", "__cft__[0]", "__cft__%5B0%5D"),
        ),
    ),
    Provider(
        name="instagram",
        domains=("instagram.com", "instagr.am"),
        host="www.instagram.com",
        rewrites={r"([^/]+)/@?([\w.]+)/reels": r"\1/\2", r"([^/]+)/@([\w.]+)": r"\1/\2"},
        items=(r"(?:/(?P<user>[\w.]+))?/(?:p|tv|reels?)/(?P<id>[\w-]+)",),
        profiles=(r"/(?P<user>[\w.]+)",),
        ignored=("/", "/accounts/login.*", "/login", "/challenge(?:/.*)?", "/privacy/checks.*"),
        walls=("^((login|connexion) • )?instagram$",),
        removed=("igsh", "igshid", "ig_rid", "hl"),
        trusts_canonical=False,
    ),
    Provider(
        name="tiktok",
        domains=("tiktok.com",),
        host="www.tiktok.com",
        items=(r"/@?(?P<user>[\w.]+)/(?:video|photo)/(?P<id>\d+)", r"/tag/(?P<id>[^/]+)"),
        profiles=(r"/@(?P<user>[\w.]+)",),
        ignored=("/", "/login(?:/.*)?"),
        removed=("_t", "_r", "_d", "lang", "is_from_webapp", "sender_device", "is_copy_url", "web_id"),
        oembed="https://www.tiktok.com/oembed",
    ),
    FILE,
]
