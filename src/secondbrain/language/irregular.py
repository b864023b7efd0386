"""Forms that no stemmer joins. A question says "buy" where the note said "bought"."""

from functools import cache

from secondbrain.language import lexicon


@cache
def base_forms(language: str) -> dict[str, str]:
    families = map(str.split, lexicon.data(language, "irregular").get("families", "").split(","))
    return {form: family[0] for family in families for form in family[1:]}
