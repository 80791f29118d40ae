apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: mazeq-worker
spec:
  scaleTargetRef:
    name: mazeq-worker
  minReplicaCount: 1 # the first worker creates the consumers that the triggers read
  maxReplicaCount: 11 # each opens up to 8 of Postgres's 100 connections
  triggers: # one for each of the queue's consumers; the one with most to do decides
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats-headless.nats.svc.cluster.local:8222
        account: $G
        stream: MAZEQ
        consumer: default # plain messages of other clients
        lagThreshold: "200" # messages for each worker, leased ones included
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats-headless.nats.svc.cluster.local:8222
        account: $G
        stream: MAZEQ
        consumer: default~v2 # what mazeq submits
        lagThreshold: "200"
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats-headless.nats.svc.cluster.local:8222
        account: $G
        stream: MAZEQ
        consumer: default~urgent # urgent jobs
        lagThreshold: "200"
