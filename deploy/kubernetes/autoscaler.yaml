apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: mazeq-worker
spec:
  scaleTargetRef:
    name: mazeq-worker
  minReplicaCount: 1 # the first worker creates the consumer that the trigger reads
  maxReplicaCount: 15 # each opens up to 6 of Postgres's 100 connections
  triggers:
    - type: nats-jetstream
      metadata:
        natsServerMonitoringEndpoint: nats-headless.nats.svc.cluster.local:8222
        account: $G
        stream: MAZEQ
        consumer: default
        lagThreshold: "200" # messages for each worker, leased ones included
