apiVersion: apps/v1
kind: Deployment
metadata:
  name: mazeq-worker
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: mazeq-worker
  template:
    metadata:
      labels:
        app.kubernetes.io/name: mazeq-worker
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # their variables could be taken for MAZEQ_<FLAG>
      terminationGracePeriodSeconds: 30 # longer than --grace
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: worker
          image: mazeq
          args: [worker, --listen, ":9090", --log-format, json, --concurrency, "2"]
          envFrom:
            - secretRef:
                name: mazeq
          ports:
            - name: http
              containerPort: 9090
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {memory: 1Gi} # twice --memory-limit
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
