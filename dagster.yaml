# The Dagster instance's settings. `artsdata` starts from these, and adds PostgreSQL and Celery when
# their variables are set. A dagster.yaml in the working folder replaces any of these sections.
telemetry:
  enabled: false
nux:
  enabled: false

# ARTSDATA_MAX_RUNS replaces this number.
concurrency:
  runs:
    max_concurrent_runs: 8

# For a run that hangs. One whose process has died is ended sooner, by the sensor `abandoned_runs`.
run_monitoring:
  enabled: true
  max_runtime_seconds: 43200

sensors:
  use_threads: true
  num_workers: 4
schedules:
  use_threads: true
  num_workers: 2

# Nothing here has an automation condition or a freshness policy, for which the daemon would keep looking.
auto_materialize:
  enabled: false
  use_sensors: false
freshness:
  enabled: false

retention:
  schedule:
    purge_after_days: 7
  sensor:
    purge_after_days:
      skipped: 1
      failure: 30
      success: 30

# Keeps each step's start and end off the terminal. The event log has them at any level.
python_logs:
  python_log_level: INFO

# Everything that a run has to say is in its event log.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
