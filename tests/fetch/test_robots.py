import pytest

from artsdata_assets.fetch.policy import USER_AGENT
from artsdata_assets.fetch.robots import Robots


@pytest.mark.parametrize(
    ("text", "path", "allowed"),
    [
        ("User-agent: *\nDisallow: /\nUser-agent: ARTSDATA-crawler\nDisallow: /b", "/a", True),
        ("User-agent: artsdata-crawler/3.3\nDisallow: /", "/a", False),
        ("User-agent: artsdata\nDisallow: /", "/a", True),
        ("User-agent: *\nDisallow: /\nUser-agent: artsdata-crawler\n", "/a", True),
        ("User-agent: artsdata-crawler\nDisallow: /b\nUser-agent: artsdata-crawler\nDisallow: /a", "/a", False),
        ("User-agent: x\nSitemap: https://a.example/s\nUser-agent: *\nDisallow: /a", "/a", False),
        ("\ufeffUser-agent: *\r\nDisallow: /a\r\n", "/a", False),
        ("User-agent: *#all\rDisallow: /a\r", "/a", False),
        ("Disallow: /a", "/a", True),
        ("User-agent: *\nDisallow: /a\nAllow: /a", "/a", True),
        ("User-agent: *\nAllow: /\nDisallow: /*?day=", "/a?day=1", False),
        ("User-agent: *\nDisallow: /A", "/a", True),
        ("User-agent: *\nDisallow: /foo/bar/ツ", "/foo/bar/%E3%83%84", False),
        ("User-agent: *\nDisallow: /foo/bar/%62%61%7A", "/foo/bar/baz", False),
        ("User-agent: *\nDisallow: /a%2Fb", "/a/b", True),
        ("User-agent: *\nDisallow: /path/foo-%24", "/path/foo-$", False),
    ],
)
def test_rules(text, path, allowed):
    assert Robots(text.encode(), USER_AGENT).allows(f"https://a.example{path}") is allowed


@pytest.mark.parametrize("token", ["artsdata-crawler", "SceneBot"])
def test_a_custom_agent_answers_to_both_names(token):
    rules = Robots(f"User-agent: {token}\nDisallow: /\nCrawl-delay: 7".encode(), "SceneBot/2 (+https://a.example)")
    assert (rules.allows("https://a.example/a"), rules.delay) == (False, 7)
