# Build from the top of the repository: docker build --file deploy/Dockerfile --tag artsdata-assets .
FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/artsdata \
    && /opt/artsdata/bin/pip install --no-cache-dir --constraint /source/requirements.lock \
        "/source[celery,k8s,otel,sentry]"

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium fonts-dejavu-core tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 artsdata \
    && install --directory --owner artsdata /opt/dagster/dagster_home
COPY --from=build /opt/artsdata /opt/artsdata
ENV PATH=/opt/artsdata/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/artsdata
# Chromium leaves processes that only an init collects.
ENTRYPOINT ["tini", "--"]
CMD ["artsdata", "daemon"]
