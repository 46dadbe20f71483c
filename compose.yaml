services:
  bot:
    build: .
    env_file: .env
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    # Discord resets a token after 1,000 connections in a day, and Docker's own backoff allows more.
    # Two minutes between starts allows 720.
    command:
      - sh
      - -c
      - |
        if find /tmp -maxdepth 1 -name started -mmin -2 | grep -q .; then
          echo "The last start was under two minutes ago. Waiting two minutes."
          sleep 120
        fi
        touch /tmp/started
        exec spellwright
    volumes:
      - data:/data
    logging:
      driver: local # it rotates; the default grows until the disk is full

volumes:
  data:
