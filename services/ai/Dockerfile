# Build from the project's root: docker build -f services/ai/Dockerfile -t ttt .
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/ttt \
    && /opt/ttt/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && /opt/ttt/bin/pip uninstall --yes pip

FROM python:3.12-slim
RUN useradd --uid 10001 --no-create-home ttt && install -d -o ttt -g ttt -m 700 /data
COPY --from=build /opt/ttt /opt/ttt
ENV PATH=/opt/ttt/bin:$PATH TTT_HOST=0.0.0.0 TTT_PORT=8033 TTT_DATA_DIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8033
# Not /ready: a service whose database is down still makes moves, and recovers by itself.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["python", "-c", \
    "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['TTT_PORT'])); c.request('GET', '/health'); assert c.getresponse().status == 200"]
CMD ["ttt-service"]
