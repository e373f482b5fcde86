"""Makes collections for the judge out of the model-labelled tweets.

The tagger learnt from the same tweets, so it knows their names far better than it will know those
of a new collection. Most collections therefore have some words disguised: a name becomes an
invented word or a common noun, and a common noun becomes jargon. The labels stay.
"""

from __future__ import annotations

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

WORD = re.compile(r"(?<![\w@$/.'’])[A-Za-z]{3,}(?![a-z\d_])|(?<=[a-z])[A-Z][a-z]{2,}")
"""A word of a text, or of a hashtag in camel case."""
POSTS_PER_SOURCE_ROOT = 200
"""A source of n tweets gives about this many times the root of n."""
SIZES = (300, 1000, 2000, 4000, 8000)
BATCH_SIZES = (15, 100, 500, 2000, 8000)
DISGUISED_COLLECTIONS, TARGETED_COLLECTIONS = 0.7, 0.4
DISGUISED_NAMES, DISGUISED_NOUNS = 0.4, 0.15
FEWEST_DISGUISED_USES = 4
HOMONYMS = 0.1
"""The share of the disguised names that become a noun which the posts also use as a noun."""
CARELESS_SHARES = (0.0, 0.0, 0.15, 0.4)
"""The shares of a collection's posts that are put in lower case."""
CASUAL_SHARES = (0.0, 0.0, 0.15, 0.4, 0.6)
"""How often a collection's writers leave the capital off a name, and keep their other capitals."""
CAPITALISED_JARGON_SHARES = (0.0, 0.0, 0.0, 0.2, 0.5)
TRAILING_HASHTAGS = {True: 0.15, False: 0.25}
"""The shares of the disguised names, and of other words, that are also added to posts as hashtags."""
TOPICS, MOST_TOPIC_HASHTAGS = 1000, 8
WELL_KNOWN = 3.0
ONSETS = [*"bdfghjklmnprstvwyz", "bl", "br", "ch", "dr", "gr", "kl", "pr", "sh", "sk", "st", "tr"]
VOWELS = [*"aeiouaeioy", "ai", "ee", "ou"]
ENDINGS = ["", "", "", "n", "l", "r", "x", "k", "s", "m", "t"]


class Post(NamedTuple):
    text: str
    names: list[tuple[int, int]]


def read_sources(data: Path) -> dict[str, list[Post]]:
    sources = defaultdict(list)
    for path in sorted(data.glob("silver/*.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                names = [(entity["start"], entity["end"]) for entity in record["entities"]]
                sources[record["source"]].append(Post(record["text"], names))
    sources.pop("wikipedia", None)
    if not sources:
        raise SystemExit(f"{data} must hold silver/*.jsonl.gz")
    return sources


class Masks(NamedTuple):
    """What a word can be disguised as, besides an invented word."""

    nouns: list[str]
    entities: list[str]
    concepts: list[str]


def make_collections(
    data: Path, labelled: Container[str], chance: Random
) -> Iterator[tuple[str, list[list[Post]]]]:
    """Each collection's source and batches. No `labelled` word becomes a disguise."""
    sources = read_sources(data)
    uses, in_names = count_words([post for posts in sources.values() for post in posts[:4000]])
    nouns = read_nouns(data)
    entities, concepts = read_titles(data)
    masks = Masks(
        [
            word
            for word, count in sorted(uses.items())
            if word in nouns and count >= 3 and in_names[word] <= count // 10
            if word not in labelled
        ],
        [name for name in entities if name.lower() not in uses],
        concepts,
    )
    for source, posts in sorted(sources.items()):
        topics = find_topics(posts[:10_000], nouns)
        wanted = POSTS_PER_SOURCE_ROOT * len(posts) ** 0.5
        while wanted > 0:
            pool = (
                about_one_word(posts, chance) if chance.random() < TARGETED_COLLECTIONS else posts
            )
            chosen = chance.sample(pool, min(len(pool), chance.choice(SIZES)))
            if chance.random() < DISGUISED_COLLECTIONS:
                disguises = choose_disguises(chosen, nouns, masks, chance)
                chosen = disguise_all(chosen, disguises, chance)
            add_topic_hashtags(chosen, topics, chance)
            careless = chance.choice(CARELESS_SHARES)
            chosen = [lower_case(post) if chance.random() < careless else post for post in chosen]
            size = chance.choice(BATCH_SIZES)
            yield source, [chosen[start : start + size] for start in range(0, len(chosen), size)]
            wanted -= len(chosen)


def about_one_word(posts: list[Post], chance: Random) -> list[Post]:
    """What a search for one common name finds, or all posts if that is too little."""
    names = Counter(post.text[a:b].lstrip("#@").lower() for post in posts for a, b in post.names)
    name, _ = chance.choice(names.most_common(12))
    found = [post for post in posts if name in post.text.lower()]
    return found if len(found) >= min(SIZES) else posts


def count_words(posts: list[Post]) -> tuple[Counter[str], Counter[str]]:
    """How often each word is used, and how often in a name."""
    uses: Counter[str] = Counter()
    in_names: Counter[str] = Counter()
    for post in posts:
        for word in WORD.finditer(post.text):
            uses[word[0].lower()] += 1
            in_names[word[0].lower()] += any(a <= word.start() < b for a, b in post.names)
    return uses, in_names


def read_nouns(data: Path) -> set[str]:
    with gzip.open(data / "context/common-nouns.txt.gz", "rt", encoding="utf-8") as lines:
        return {noun for noun in lines.read().split() if len(noun) > 3}


def read_titles(data: Path) -> tuple[list[str], list[str]]:
    """Well-known one-word names, as many of each type; and concepts such as "Machine tool"."""
    by_type = defaultdict(list)
    concepts = []
    with gzip.open(data / "context/entities.tsv.gz", "rt", encoding="utf-8") as lines:
        for title, kind, popularity, *_ in (line.split("\t") for line in list(lines)[1:]):
            name = title.split(" (")[0].removesuffix(" F.C.")
            if kind and float(popularity) >= WELL_KNOWN and name.isascii() and name.isalpha():
                by_type[kind].append(name)
            elif not kind and re.fullmatch("[A-Z][a-z]{3,} [a-z]{4,}", title):
                concepts.append(title.lower())
    return [name for names in by_type.values() for name in names[:1500]], concepts[:1500]


class Disguise(NamedTuple):
    spelling: str
    is_name: bool
    recased_share: float
    """How often a name loses its capitals, or another word gains them."""
    uses: int


def choose_disguises(
    posts: list[Post], nouns: set[str], masks: Masks, chance: Random
) -> dict[str, Disguise]:
    """By the lower-case word that each replaces."""
    uses, in_names = count_words(posts)
    homonyms = [noun for noun in masks.nouns if uses[noun] >= FEWEST_DISGUISED_USES]
    masks = masks._replace(nouns=[noun for noun in masks.nouns if noun not in uses])
    casual = chance.choice(CASUAL_SHARES)
    disguises = {}
    for word, count in uses.items():
        if count < FEWEST_DISGUISED_USES:
            continue
        if in_names[word] >= 0.8 * count and chance.random() < DISGUISED_NAMES:
            if homonyms and chance.random() < HOMONYMS:
                disguises[word] = Disguise(chance.choice(homonyms).title(), True, 0.0, count)
            else:
                recased = casual * chance.uniform(0.3, 1.3)
                disguises[word] = Disguise(invent_name(masks, chance), True, recased, count)
        elif word in nouns and in_names[word] == 0 and chance.random() < DISGUISED_NOUNS:
            recased = chance.choice(CAPITALISED_JARGON_SHARES)
            disguises[word] = Disguise(invent_jargon(masks, chance), False, recased, count)
    return disguises


def invent(chance: Random) -> str:
    syllables = (chance.choice(ONSETS) + chance.choice(VOWELS) for _ in range(chance.randint(2, 3)))
    return "".join(syllables) + chance.choice(ENDINGS)


def invent_acronym(chance: Random) -> str:
    return "".join(chance.choices("ABCDEFGHILMNOPRSTUVW", k=chance.randint(2, 4)))


def invent_jargon(masks: Masks, chance: Random) -> str:
    styles = {
        invent(chance): 5,
        chance.choice(masks.concepts): 3,
        chance.choice(masks.nouns): 2,
        invent_acronym(chance): 0.5,
    }
    return chance.choices(list(styles), list(styles.values()))[0]


def invent_name(masks: Masks, chance: Random) -> str:
    noun, other = (word.title() for word in chance.sample(masks.nouns, 2))
    styles = {
        invent(chance).title(): 8,
        noun: 6,
        chance.choice(masks.entities): 7,
        invent_acronym(chance): 2,
        noun.upper(): 1,
        noun + other: 1,
        noun + invent_acronym(chance): 1,
        f"{noun} {other}": 1,
        f"{noun} {chance.randint(2, 99)}": 1,
        f"{invent_acronym(chance)}-{chance.randint(2, 20)}": 0.5,
    }
    return chance.choices(list(styles), list(styles.values()))[0]


def disguise_all(posts: list[Post], disguises: dict[str, Disguise], chance: Random) -> list[Post]:
    posts = [disguise(post, disguises, chance) for post in posts]
    for spelling, is_name, _, uses in disguises.values():
        if chance.random() < TRAILING_HASHTAGS[is_name]:
            count = round(uses * chance.uniform(0.2, 2 if is_name else 8))
            add_hashtag(posts, spelling, is_name, count, chance)
    return posts


def add_topic_hashtags(posts: list[Post], topics: list[str], chance: Random) -> None:
    """The commonest hashtags of the silver tweets are names, which must not become a rule."""
    for topic in chance.sample(topics, chance.randint(0, MOST_TOPIC_HASHTAGS)):
        count = round(4 * (len(posts) / 20) ** (chance.random() ** 2))
        add_hashtag(posts, topic, False, count, chance)


def add_hashtag(posts: list[Post], phrase: str, is_name: bool, count: int, chance: Random) -> None:
    """Ends `count` posts with it, or a fifth of them if that is fewer."""
    hashtag = "#" + "".join(part[0].upper() + part[1:] for part in re.split("[ -]", phrase))
    for place in chance.sample(range(len(posts)), min(count, len(posts) // 5)):
        text, names = posts[place]
        span = (len(text) + 1, len(text) + 1 + len(hashtag))
        text += " " + chance.choice([hashtag, hashtag, hashtag.lower()])
        posts[place] = Post(text, [*names, span] if is_name else names)


def find_topics(posts: list[Post], nouns: set[str]) -> list[str]:
    """Common nouns, alone or after another word, that the posts repeat and never call names."""
    phrases: Counter[str] = Counter()
    for post in posts:
        for match in re.finditer(r"(?= ([a-z]{4,}) ([a-z]{4,})\b)", post.text):
            is_named = any(a < match.end(2) and match.start(1) < b for a, b in post.names)
            if match[2] in nouns and not is_named:
                phrases.update([match[2].title(), f"{match[1]} {match[2]}".title()])
    return [phrase for phrase, _ in phrases.most_common(TOPICS)]


def disguise(post: Post, disguises: dict[str, Disguise], chance: Random) -> Post:
    text, names = post
    for word in reversed(list(WORD.finditer(text))):
        mask = disguises.get(word[0].lower())
        if mask is None:
            continue
        new = cased_like(word[0], mask.spelling)
        if re.search(r"[#@/]\w*$", text[: word.start()]):
            new = re.sub("[ -]", "", new)
        elif chance.random() < mask.recased_share and not (new.isupper() and not mask.is_name):
            new = new.lower() if mask.is_name else new.title()
        growth = len(new) - len(word[0])
        text = text[: word.start()] + new + text[word.end() :]
        names = [
            (a + growth * (a > word.start()), b + growth * (b > word.start())) for a, b in names
        ]
    return Post(text, names)


def cased_like(old: str, new: str) -> str:
    """Jargon in capitals keeps them where the old word had none."""
    if old.islower():
        return new if new.isupper() and len(old) % 4 else new.lower()
    if old.isupper() and len(old) > 4:
        return new.upper()
    return new[0].upper() + new[1:]


def lower_case(post: Post) -> Post:
    text = post.text.lower()
    return Post(text, post.names) if len(text) == len(post.text) else post
