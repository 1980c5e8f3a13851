"""What Dagster needs in order to run on many machines: PostgreSQL for its history, and Celery workers."""
