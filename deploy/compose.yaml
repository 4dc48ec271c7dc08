# Two servers on PostgreSQL, behind nginx on port 8080: POSTGRES_PASSWORD=… docker compose up --build
name: pinochle

x-server: &server
  build: { context: .., dockerfile: deploy/Dockerfile }
  command: serve --bind 0.0.0.0 --port 8080 --metrics-address 0.0.0.0:9100 --trust-proxy 172.30.0.0/24
  environment:
    PINOCHLE_DATABASE: postgres://pinochle@database/pinochle
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
  depends_on:
    database: { condition: service_healthy }
  ulimits: { nofile: 65536 }
  restart: unless-stopped

services:
  server-1: *server
  server-2: *server

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: pinochle
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: { test: pg_isready --host 127.0.0.1 --username pinochle, interval: 2s, retries: 30 }
    restart: unless-stopped

  proxy:
    image: nginx:stable
    ports: ["8080:8080"]
    volumes: [./nginx.conf:/etc/nginx/nginx.conf:ro]
    depends_on: [server-1, server-2]
    ulimits: { nofile: 65536 }
    restart: unless-stopped

networks:
  default:
    ipam: { config: [subnet: 172.30.0.0/24] }

volumes:
  database:
