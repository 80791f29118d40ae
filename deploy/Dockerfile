# Build from the top of the checkout: docker build -f deploy/Dockerfile -t mazeq .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w" -o /mazeq ./cmd/mazeq

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /mazeq /mazeq
USER 65532:65532
ENTRYPOINT ["/mazeq"]
CMD ["worker"]
