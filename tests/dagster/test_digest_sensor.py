"""The digest, from a sensor's tick to a mail server."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from artsdata_assets.sensors.health import health_and_alerts
from tests.support.automation import evaluate
from tests.support.inbox import shows
from tests.support.programs import free_port
from tests.support.venue import Venue


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def test_ticks_send_one_email_a_day(instance, store, site, monkeypatch):
    Venue(store, site).crawl(*shows(2, location="Le Goéland"))
    mail = Controller(mailbox := Mailbox(), hostname="127.0.0.1", port=free_port())
    monkeypatch.setenv("ARTSDATA_DIGEST_AT", "0:00")
    monkeypatch.setenv("ARTSDATA_DIGEST_LANGUAGE", "fr")
    monkeypatch.setenv("ARTSDATA_ALERT_EMAIL", "steward@venue.example")
    monkeypatch.setenv("ARTSDATA_SMTP_URL", f"smtp://127.0.0.1:{mail.port}")
    mail.start()
    try:
        for _ in range(2):
            evaluate(health_and_alerts, instance)
    finally:
        mail.stop()
    [digest] = mailbox
    assert "liste À traiter" in digest["Subject"]
    assert "Le Goéland" in digest.get_content()
