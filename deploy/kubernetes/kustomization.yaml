# The workers only. They read NATS_URL and DATABASE_URL from a Secret named mazeq.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - worker.yaml
  - autoscaler.yaml
images:
  - name: mazeq
    newName: mazeq # set this to where you pushed the image
    newTag: latest
