# A whole site on one machine. Copy .env.example to .env, fill it in, and run `docker compose up --build -d`.
name: goldrun

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-checked: &checked
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 60s

x-goldrun: &goldrun
  <<: *service
  build:
    context: .
    dockerfile: infra/Dockerfile
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Uploads in flight get as long as they have after a deadline.
  stop_grace_period: 5m
  env_file: .env
  environment:
    DATABASE_URL: postgres://goldrun:${POSTGRES_PASSWORD:?set it in .env}@postgres/goldrun
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis
    S3_ENDPOINT: http://s3:8333
    S3_BUCKET: goldrun
    AWS_ACCESS_KEY_ID: goldrun
    AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in .env}
    # Only the proxy publishes a port, so whatever reaches the API from a private address is this stack.
    GOLDRUN_TRUST_PROXY: uniquelocal
  networks: [front, storage]
  volumes: ["data:/data", "backups:/backups"]
  healthcheck:
    <<: *checked
    test: [CMD, node, -e, "fetch('http://127.0.0.1:8080/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    s3: { condition: service_healthy }

services:
  api:
    <<: *goldrun
    command: [serve, --host, 0.0.0.0, --no-worker, --backup-dir, /backups]

  worker:
    <<: *goldrun
    command: [worker, --health-port, "8080"]

  postgres:
    <<: *service
    image: postgres:15.14-bookworm
    environment:
      POSTGRES_USER: goldrun
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    networks: [storage]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *checked
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, goldrun]

  # It saves nothing: the queue is rebuilt from the database.
  redis:
    <<: *service
    image: redis:7.4.5-bookworm
    command:
      [redis-server, --save, "", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    networks: [storage]
    healthcheck:
      <<: *checked
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]

  # Only its S3 port asks for a key, so its other parts listen on the container's loopback.
  s3:
    <<: *service
    image: chrislusf/seaweedfs:4.18
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.telemetry=false
      - -master.volumeSizeLimitMB=1024
      - -volume.max=0
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: goldrun
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in .env}
    networks: [storage]
    volumes: ["s3:/data"]
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]

  proxy:
    <<: *service
    image: caddy:2.10.2-alpine
    environment:
      GOLDRUN_PUBLIC_URL: ${GOLDRUN_PUBLIC_URL:?set it in .env}
      GOLDRUN_UPSTREAMS: api:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [front]
    volumes: ["./infra/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    healthcheck:
      <<: *checked
      test: [CMD, nc, -z, 127.0.0.1, "443"]
    depends_on:
      api: { condition: service_healthy }

networks:
  front:
  storage:
    internal: true

volumes:
  data:
  backups:
  postgres:
  s3:
  certificates:
