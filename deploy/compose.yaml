# Put NATS_PASSWORD and POSTGRES_PASSWORD in .env, and then:
#   docker compose up -d --scale worker=4
name: mazeq

services:
  nats:
    image: nats:2.15-alpine
    command: [--config, /etc/nats/mazeq.conf, --store_dir, /data, --http_port, "8222"]
    environment:
      # NATS parses a variable's value, and would take one that starts with a digit for a number.
      NATS_QUOTED_PASSWORD: "'${NATS_PASSWORD:?set it in .env}'"
    ports:
      - 127.0.0.1:4222:4222 # not 8222, which asks for no password
    volumes:
      - ./nats.conf:/etc/nats/mazeq.conf:ro
      - nats:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 2s
      retries: 30
    restart: unless-stopped

  postgres:
    image: postgres:18
    command: [postgres, -c, shared_buffers=256MB, -c, max_wal_size=4GB]
    environment:
      POSTGRES_USER: mazeq
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    ports:
      - 127.0.0.1:5432:5432
    volumes:
      - postgres:/var/lib/postgresql
    shm_size: 256mb
    healthcheck:
      # Over TCP, because the server of the first run listens on a socket only.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, mazeq]
      interval: 2s
      retries: 30
    restart: unless-stopped

  worker:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [worker, --listen, ":9090", --log-format, json]
    environment:
      NATS_URL: nats://nats:4222
      NATS_USER: mazeq
      NATS_PASSWORD: ${NATS_PASSWORD:?set it in .env}
      DATABASE_URL: postgres://mazeq@postgres:5432/mazeq
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    depends_on:
      nats: {condition: service_healthy}
      postgres: {condition: service_healthy}
    read_only: true
    cap_drop: [ALL]
    mem_limit: 1g
    stop_grace_period: 30s
    restart: unless-stopped

volumes:
  nats:
  postgres:
