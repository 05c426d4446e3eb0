# Temporal's dynamic configuration, as "tenantry dev" sets it.

# These two cut the latency of a workflow with several activities.
system.enableActivityEagerExecution:
  - value: true
history.transferProcessorMaxPollRPS:
  - value: 500

# The check reports usage to Temporal's makers.
frontend.enableServerVersionCheck:
  - value: false
