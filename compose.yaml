# Reads its variables from a .env file beside it. docs/hosting.md has one to start from.
name: quartermaster

services:
  app:
    build: .
    restart: unless-stopped
    # Only a proxy on this machine can reach it.
    ports: ["127.0.0.1:8000:8000"]
    environment:
      DATABASE_URL: postgres://quartermaster@database/quartermaster
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set it in .env}
      QUARTERMASTER_URL: ${QUARTERMASTER_URL:?Set it in .env}
      # Seen from the container, that proxy is at the gateway of one of Docker's networks.
      QUARTERMASTER_PROXIES: ${QUARTERMASTER_PROXIES:-172.16.0.0/12,192.168.0.0/16}
      QUARTERMASTER_LOG_LEVEL: ${QUARTERMASTER_LOG_LEVEL:-warning}
      QUARTERMASTER_RATE_LIMITS: ${QUARTERMASTER_RATE_LIMITS:-}
      QUARTERMASTER_SECRET_KEY: ${QUARTERMASTER_SECRET_KEY:-}
      TZ: ${TZ:-UTC}
    volumes: ["data:/data"]
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: quartermaster
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the temporary server that sets the database up already answers on the socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "quartermaster"]
      interval: 5s
      start_period: 60s

volumes:
  data:
  database:
