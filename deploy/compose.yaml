# Two replicas that share their worlds, behind HAProxy on 127.0.0.1:8080:
#   docker compose -f deploy/compose.yaml up
# They ask for a token if VOXSHOT_TOKEN is set. Without one, listing and deleting worlds needs
# VOXSHOT_OPEN=true, and a public name needs VOXSHOT_HOST.
name: voxshot

x-replica: &replica
  build: ..
  command: [serve]
  environment:
    VOXSHOT_LISTEN: 0.0.0.0:8080
    VOXSHOT_DATA: /data
    VOXSHOT_TOKEN:
    VOXSHOT_OPEN:
    VOXSHOT_HOST:
  volumes: [worlds:/data]
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 2g
  stop_grace_period: 70s
  restart: unless-stopped
  healthcheck:
    test: [CMD, voxshot, health]
    interval: 5s

services:
  first: *replica
  second: *replica
  proxy:
    image: haproxy:lts
    environment:
      VOXSHOT_PROXY: 0.0.0.0:8080
      VOXSHOT_FIRST: first:8080
      VOXSHOT_SECOND: second:8080
    volumes: [./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro]
    ports: ["127.0.0.1:8080:8080"]
    restart: unless-stopped
    depends_on:
      first: {condition: service_healthy, restart: true}
      second: {condition: service_healthy, restart: true}

volumes:
  worlds:
