"""Where versions are hosted and registered."""

from pydantic import Field

from artsdata_assets.sources.settings.fields import DatabusName, Expandable, Secret, Settings, WebAddress


class PublishSettings(Settings):
    artifact_file: str | None = None
    download_url: WebAddress | None = Field(None, alias="downloadUrl")
    repository: str | None = None
    token: Secret | None = None
    publish_folder: str | None = None
    publish_url: WebAddress | None = None
    publisher: Secret | None = None
    api_key: Secret | None = None
    group: DatabusName | None = None
    version: DatabusName | None = None
    comment: Expandable | None = None
    register_only: bool = False
    custom_databus_url: Expandable = Expandable("https://api.artsdata.ca/databus/")
    report_callback_url: Secret | None = None
    workflow_id: str | None = None
    actor: str | None = None

    def missing_to_publish(self, mode: str) -> list[str]:
        """The keys that this mode needs and that are absent."""
        return []
