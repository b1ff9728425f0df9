"""Code to coloured HTML."""

from functools import cache, lru_cache
from html import escape

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name, get_all_lexers
from pygments.token import Comment, Generic, Keyword, Name, Number, String, _TokenType

# Some lexers take quadratic time, so longer code is shown whole but plain.
_LONGEST = 20_000
_CLASSES = (
    (Comment, "c"),
    (Keyword, "k"),
    (String, "s"),
    (Number, "n"),
    (Name.Function, "f"),
    (Name.Class, "f"),
    (Name.Builtin, "f"),
    (Name.Tag, "k"),
    (Generic.Inserted, "s"),
    (Generic.Deleted, "k"),
    (Generic.Prompt, "c"),
)


@cache
def _languages() -> frozenset[str]:
    """Without plugins, so that another installed package changes no page."""
    return frozenset(alias for lexer in get_all_lexers(plugins=False) for alias in lexer[1])


@cache
def _lexer(language: str) -> Lexer:
    return find_lexer_class_by_name(language)()


@cache
def _class(kind: _TokenType) -> str:
    return next((name for family, name in _CLASSES if kind[: len(family)] == family), "")


@lru_cache(maxsize=32)  # both sites show the same code, one straight after the other
def highlight(code: str, language: str) -> str:
    if language not in _languages() or len(code) > _LONGEST:
        return escape(code, False)
    tokens = list(_lexer(language).get_tokens_unprocessed(code))
    if "".join(text for _, _, text in tokens) != code:  # a few lexers drop what they cannot read
        return escape(code, False)
    return "".join(
        f'<span class="{name}">{escape(text, False)}</span>'
        if (name := _class(kind))
        else escape(text, False)
        for _, kind, text in tokens
    )
