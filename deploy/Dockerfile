# From the project's root: docker build -f deploy/Dockerfile -t secondbrain .
FROM python:3.11-slim-bookworm

# Git and SSH for the backup, and Tesseract for the text in photos.
RUN apt-get update \
    && apt-get install -y --no-install-recommends git openssh-client tesseract-ocr tesseract-ocr-rus \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home --home-dir /data brain

WORKDIR /opt/secondbrain
COPY pyproject.toml requirements.lock README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir --constraint requirements.lock ".[speech]"

# /data holds the vault, the settings, the state and the models.
ENV BRAIN_HOME=/data
USER 1000
WORKDIR /data
VOLUME /data
ENTRYPOINT ["brain"]
CMD ["bot"]
