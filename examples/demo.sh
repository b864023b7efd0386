#!/bin/sh
# The daily loop on a throwaway copy of the example vault. It reads none of your settings and needs no key.
# The first run fetches the local models, 1 GB, into the Hugging Face cache.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for name in $(env | sed -nE 's/^((BRAIN|SB|GEMINI|OPENAI|OLLAMA|TODOIST|TELEGRAM|DEEPGRAM|GITHUB|SLACK|ZENDESK|GOOGLE)_[A-Za-z0-9_]*)=.*/\1/p'); do
    [ "$name" = BRAIN_LOCAL_MODELS ] || unset "$name"
done
export BRAIN_FETCH_LINKS=off
cp -R "$(dirname "$0")/vault" "$scratch/vault"

brain() {
    printf '\n$ brain'
    for word; do
        case $word in *' '*) printf ' "%s"' "$word" ;; *) printf ' %s' "$word" ;; esac
    done
    printf '\n'
    BRAIN_HOME="$scratch/home" VAULT_PATH="$scratch/vault" "${BRAIN:-brain}" "$@"
}

brain add "Need to send the contract to the printer on Friday. Idea: a workshop for beginners."
cp -R "$scratch/vault" "$scratch/before"
brain process
brain tasks
brain index
brain ask "what was my idea about beginners?"
brain ask "why did we choose cotton paper?"
brain search rolers --limit 2
brain undo

diff -r "$scratch/before" "$scratch/vault"
printf '\nThe vault is as it was before `process`, byte for byte.\n'

brain chat "ugh, the studio kettle is furred up again, gotta descale it, and we're out of masking tape"
brain chat "quiet morning, and the kettle's descaled at last"
brain tasks
