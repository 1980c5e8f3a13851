import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsdata_assets.links.providers import PROVIDERS
from artsdata_assets.links.registry import normalise_social, recognise


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("http://m.facebook.com/Marees/?fbclid=1&ref=page", "https://www.facebook.com/Marees"),
        ("https://fr-ca.facebook.com/pg/Marees/about/", "https://www.facebook.com/Marees"),
        ("https://facebook.com/profile.php?id=12&mibextid=z", "https://www.facebook.com/profile.php?id=12"),
        ("HTTPS://Twitter.com/@marees?lang=fr", "https://x.com/marees"),
        ("https://instagram.com/les.marees/?igsh=a&utm_source=qr", "https://www.instagram.com/les.marees"),
        ("https://youtu.be/abcDEF12345?si=1&t=3", "https://www.youtube.com/watch?v=abcDEF12345&t=3"),
        ("https://www.youtube-nocookie.com/embed/abcDEF12345", "https://www.youtube.com/watch?v=abcDEF12345"),
        ("https://www.youtube.com/embed/videoseries?list=PL1", "https://www.youtube.com/playlist?list=PL1"),
        ("https://youtube.com/@marees/videos", "https://www.youtube.com/@marees"),
        ("https://player.vimeo.com/video/42?h=ab", "https://vimeo.com/42?h=ab"),
        ("https://open.spotify.com/intl-fr/artist/4abc?si=2", "https://open.spotify.com/artist/4abc"),
        ("https://facebook.com/events/1?acontext=%7B%7D&__cft__[0]=A&paipv=0", "https://www.facebook.com/events/1"),
        ("https://youtube.com/channel/UC1/playlists", "https://www.youtube.com/channel/UC1"),
        ("https://instagram.com/marees/reels/", "https://www.instagram.com/marees"),
        ("https://soundcloud.com/marees/tracks", "https://soundcloud.com/marees"),
        ("https://m.soundcloud.com/marees/", "https://soundcloud.com/marees"),
        ("https://tiktok.com/@marees?_t=8&_r=1", "https://www.tiktok.com/@marees"),
    ],
)
def test_a_social_url_has_one_spelling(written, usual):
    assert normalise_social(written) == normalise_social(usual) == usual


@pytest.mark.parametrize(
    "text",
    [
        "https://venue.example/a/?utm_source=x#top",
        "https://venue.example/poster.PDF?utm_source=x",
        "https://notfacebook.com/marees/",
        "https://facebook.com.venue.example/marees/",
        "https://developers.facebook.com/docs/",
        "https://music.youtube.com/channel/UC1/",
        "https://vm.tiktok.com/ZM123/",
        "https://www.facebook.com/#!/marees",
        "https://www.instagram.com/accounts/login/?next=/marees/",
        "https://facebook.com/sharer.php?u=https://venue.example/",
        "https://youtube.com/results?search_query=marees",
        "@marees",
        "https://",
        "https://x.com/\ud800",
    ],
)
def test_anything_else_is_unchanged(text):
    assert normalise_social(text) == text


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://youtube.com/shorts/abcDEF12345", ("youtube", "item", "abcDEF12345", "")),
        ("https://youtube.com/channel/UC-1", ("youtube", "profile", "UC-1", "")),
        ("https://youtube.com/@mar%C3%A9es", ("youtube", "profile", "", "marées")),
        ("https://vimeo.com/42", ("vimeo", "item", "42", "")),
        ("https://soundcloud.com/marees/sets/live", ("soundcloud", "item", "live", "marees")),
        ("https://open.spotify.com/track/9z", ("spotify", "item", "9z", "")),
        ("https://twitter.com/marees/status/77?s=20", ("twitter", "item", "77", "marees")),
        ("https://facebook.com/events/123/456/", ("facebook", "item", "123", "")),
        ("https://facebook.com/events/montreal/gala/123/", ("facebook", "item", "123", "")),
        ("https://facebook.com/permalink.php?story_fbid=5&id=6", ("facebook", "item", "5", "")),
        ("https://facebook.com/people/Marees/100/", ("facebook", "profile", "100", "Marees")),
        ("https://instagram.com/reel/Cx-1/", ("instagram", "item", "Cx-1", "")),
        ("https://tiktok.com/@marees/video/8", ("tiktok", "item", "8", "marees")),
        ("https://venue.example/saison.PDF?v=2", ("file", "item", "", "")),
        ("https://venue.example/", ("page", "item", "", "")),
    ],
)
def test_what_a_url_tells(url, expected):
    known = recognise(url)
    assert (known.provider.name, known.kind, known.external_id, known.username) == expected


@given(
    st.sampled_from(["", "www.", "m.", "player."]),
    st.sampled_from([domain for provider in PROVIDERS for domain in provider.domains]),
    st.lists(st.sampled_from(["embed", "pg", "videos", "about", "@a", "a", "42", "abcDEF12345", "intl-fr", "", "é"])),
    st.sampled_from(["", "?si=1", "?v=1&utm_id=2", "#a"]),
)
def test_normalising_twice_changes_nothing_more(prefix, domain, steps, tail):
    once = normalise_social(f"http://{prefix}{domain}/{'/'.join(steps)}{tail}")
    assert normalise_social(once) == once


def test_what_the_pipeline_imports_is_light():
    code = "import sys, artsdata_assets.links.registry, artsdata_assets.archiving.copies; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"httpx", "aiohttp", "fastapi", "nh3", "lxml"}.intersection(loaded)
