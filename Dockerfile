FROM python:3.11-slim

# .dockerignore lists what this copies.
COPY . /src
RUN python -m pip install --no-cache-dir --constraint /src/constraints.txt /src
RUN useradd --uid 10001 --home-dir /data quartermaster && install -d -o quartermaster -m 700 /data

USER 10001
ENV QUARTERMASTER_HOME=/data
VOLUME /data
# Commands start here, since it is the only lasting folder that they can write to.
WORKDIR /data
EXPOSE 8000

# The image has no curl, and urllib would go through any HTTP proxy that Docker has been given.
HEALTHCHECK --start-period=60s --timeout=15s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]

CMD ["quartermaster", "serve", "--host", "0.0.0.0", "--port", "8000"]
