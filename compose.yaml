name: ttt

services:
  ai:
    build:
      context: .
      dockerfile: services/ai/Dockerfile
    ports:
      - host_ip: ${TTT_BIND:-127.0.0.1}
        published: "8033"
        target: 8033
    environment:
      - TTT_WORKERS
      - TTT_WRITE_RATE
      - FORWARDED_ALLOW_IPS
    volumes:
      - games:/data
    cap_drop: [ALL]
    restart: unless-stopped

volumes:
  games:
