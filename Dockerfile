ARG BASE=python:3.14-slim

FROM ${BASE} AS build
WORKDIR /src
COPY . .
RUN python3 -m venv --without-pip /opt/spellwright \
    && python3 -m pip --python /opt/spellwright/bin/python install --no-cache-dir --constraint constraints.txt '.[postgres]' \
    && rm -r /opt/spellwright/lib/*/site-packages/matplotlib/tests \
    && find /opt/spellwright/lib/*/site-packages/numpy -type d -name tests -prune -exec rm -r {} +

FROM ${BASE}
RUN useradd --uid 1000 --create-home spellwright && install -d -o spellwright -g spellwright -m 700 /data
COPY --from=build /opt/spellwright /opt/spellwright
ENV PATH=/opt/spellwright/bin:$PATH \
    HEALTH_FILE=/tmp/healthy
USER 1000:1000
# The default database is a file in the working folder.
WORKDIR /data
VOLUME /data
# The bot touches the file twice a minute while Discord and the database both answer.
HEALTHCHECK --interval=30s --start-period=3m CMD find "$HEALTH_FILE" -mmin -2 | grep -q .
CMD ["spellwright"]
