apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: mazeq-worker
spec:
  scaleTargetRef:
    name: mazeq-worker
  minReplicaCount: 1 # the first worker creates the consumers that the triggers read
  maxReplicaCount: 11 # each opens up to 8 of Postgres's 100 connections
  triggers: # the one that asks for most workers decides
    # Slow jobs share a message with many others, so only busy workers show them.
    - type: cpu
      metricType: Utilization
      metadata:
        value: "60" # percent of the request
    # A backlog brings many workers at once.
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats-headless.nats.svc.cluster.local:8222
        account: $G
        stream: MAZEQ
        consumer: default
        lagThreshold: "100" # messages for each worker, leased ones included
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats-headless.nats.svc.cluster.local:8222
        account: $G
        stream: MAZEQ
        consumer: default~urgent
        lagThreshold: "10"
