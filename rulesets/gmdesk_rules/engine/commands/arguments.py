"""Assigning the words of a command to an action's fields."""

import re
from collections.abc import Iterable
from itertools import takewhile

from gmdesk_rules.engine.actions.action import Action, OpenAction
from gmdesk_rules.engine.actions.forms import fill_form, find_field, list_form_fields, narrow_field
from gmdesk_rules.engine.commands.tokenizer import Token, quote_text, split_tokens
from gmdesk_rules.engine.commands.usage import format_usage
from gmdesk_rules.engine.errors import AmbiguousNameError, InputError
from gmdesk_rules.engine.name_index import NameIndex, truncate_text
from gmdesk_rules.engine.state.fields import FieldSpec
from gmdesk_rules.engine.state.kinds import FieldType, FlagField, ProseField, TextField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, format_value, get_current_language, say

_MAX_WORDS_IN_NAME = 6


_MAX_EXCERPT_LENGTH = 30


def parse_arguments(action_type: type[Action], arguments: str, world: World, word: str = "") -> dict[str, str]:
    """Return the text of each field in `arguments`. Errors call the command `word`, or else by its verb."""
    return _ArgumentParser(action_type, arguments, world, word or action_type.verb).assign_tokens()


def _index_flags(fields: Iterable[FieldSpec]) -> dict[str, str]:
    """Return the names of the flags by the bare words that set them: the name, or the label translated."""
    flags = [field for field in fields if isinstance(field.type, FlagField)]
    labels = (
        {format_value(field.label).lower(): field.name for field in flags} if get_current_language() != "en" else {}
    )
    return labels | {field.name: field.name for field in flags}


class _ArgumentParser:
    """Assigns the tokens of a command to an action's fields."""

    def __init__(self, action_type: type[Action], arguments: str, world: World, word: str) -> None:
        self._command_word = word
        self._action_type = action_type
        self._arguments = arguments
        self._world = world
        self._fields = {
            field.name: narrow_field(action_type, field, world, {}) for field in list_form_fields(action_type)
        }
        self._field_types = {name: field.type for name, field in self._fields.items()}
        self._flags = _index_flags(self._fields.values())
        self._tokens = list(split_tokens(arguments))
        self._index = 0
        self._texts: dict[str, str] = {}

    def assign_tokens(self) -> dict[str, str]:
        while self._index < len(self._tokens):
            token = self._tokens[self._index]
            pending_name = next((name for name in self._action_type.positional if name not in self._texts), None)
            takes_rest = pending_name is not None and pending_name == self._action_type.positional[-1]
            field_type = self._field_types.get(pending_name or "", TextField())
            if self._is_option(token, field_type if takes_rest else None):
                self._assign_option(token)
            elif flag := self._find_lone_flag(pending_name, field_type):
                self._assign_option(token._replace(text=flag))
            elif pending_name is None:
                raise InputError(
                    say("Unexpected “{text}”.{usage}", text=truncate_text(token.text), usage=self._format_usage())
                )
            elif takes_rest:
                self._assign_field(pending_name, self._count_remaining_tokens(field_type), field_type)
            else:
                word_count = self._count_name_words(field_type)
                self._refuse_doubtful_split(pending_name, word_count)
                self._assign_field(pending_name, word_count, field_type)
                self._add_further_flags()
        return self._texts

    def _is_option(self, token: Token, rest_type: FieldType | None) -> bool:
        """Return whether `token` starts an option. Inside free text, only the exact name of another field does.

        `rest_type` is the type of the field that takes the rest of the line, if `token` could belong to it.
        """
        if not token.key:
            is_text = isinstance(rest_type, ProseField) and not self._is_quoted_text_before(token)
            return not is_text and not token.is_quoted and token.text in self._flags
        if not isinstance(rest_type, TextField) or issubclass(self._action_type, OpenAction):
            return True
        return token.key in self._field_types and token.key not in self._action_type.positional

    def _find_lone_flag(self, name: str | None, field_type: FieldType) -> str:
        """Return the flag that the next word names in any letter case or language, if it would be all of a name.

        `name` is the field that is due, of type `field_type`. A required one takes such a word: `add side Player`.
        """
        token, *following = self._tokens[self._index : self._index + 2]
        fields = self._fields
        is_optional_name = name in fields and type(field_type) is TextField and not fields[name].required
        is_alone = all(self._is_option(other, None) for other in following)
        if token.is_quoted or token.key or not (name is None or (is_optional_name and is_alone)):
            return ""
        flags = {field.name: field.label for field in fields.values() if isinstance(field.type, FlagField)}
        return next(iter(NameIndex("", flags).find_exact_keys(token.text.lower())), "")

    def _is_quoted_text_before(self, token: Token) -> bool:
        """Return whether the text is a single quoted word that ends just before `token`."""
        return self._tokens[self._index].is_quoted and self._tokens[self._index + 1 : self._index + 2] == [token]

    def _add_further_flags(self) -> None:
        """Recognise the flags of the entity that `add` makes, since its name takes the rest of the line."""
        if self._action_type.positional[-1] not in self._field_types:
            form_fields = fill_form(self._action_type, self._texts, self._world).fields
            self._flags = _index_flags(form_field.field for form_field in form_fields)

    def _assign_option(self, token: Token) -> None:
        name = token.key or self._flags[token.text]
        if not issubclass(self._action_type, OpenAction):
            name = find_field(list(self._fields.values()), name)
        if name in self._texts:
            raise InputError(say("“{name}” is given twice.", name=name))
        self._refuse_open_quote(token)
        self._texts[name] = token.text if token.key else "yes"
        self._index += 1

    def _assign_field(self, name: str, count: int, field_type: FieldType) -> None:
        first, last = self._tokens[self._index], self._tokens[self._index + count - 1]
        if not isinstance(field_type, TextField):
            self._refuse_open_quote(first)
        alone = count == 1 and not first.key
        self._texts[name] = first.text if alone else self._arguments[first.start : last.end]
        self._index += count

    def _count_remaining_tokens(self, field_type: FieldType) -> int:
        """Return the number of tokens before the next option."""
        end = self._index + 1
        while end < len(self._tokens) and not self._is_option(self._tokens[end], field_type):
            end += 1
        return end - self._index

    def _count_name_words(self, field_type: FieldType) -> int:
        """Return the word count of the closest match to a whole name, so that `ship class` needs no quotes.

        Of equally close matches the longest wins, unless a shorter one has the same value.
        """
        texts = self._list_leading_texts()
        if len(texts) < 2:
            return 1
        ratings = [field_type.rate_name(text, self._world) for text in texts]
        if not (best_rating := max(ratings)):
            return 1
        values = {
            word_count: self._try_parsing(field_type, text)
            for word_count, (text, rating) in enumerate(zip(texts, ratings, strict=True), start=1)
            if rating is best_rating
        }
        return next(word_count for word_count, value in values.items() if value == values[max(values)])

    def _refuse_doubtful_split(self, name: str, word_count: int) -> None:
        """Refuse if the running text that follows the field `name` could also begin at another word."""
        if self._action_type.positional[-2] != name or not isinstance(
            self._field_types.get(self._action_type.positional[-1]), ProseField
        ):
            return
        field_type, texts = self._field_types[name], self._list_leading_texts()
        if not texts or (value := self._try_parsing(field_type, texts[word_count - 1])) is None:
            return
        chosen_text, start = texts[word_count - 1], self._tokens[self._index].start
        for space in re.finditer(r",?(?:\s+|$)", texts[-1]):
            other_text = texts[-1][: space.start()]
            if self._try_parsing(field_type, other_text) not in (None, value):
                first, second = (self._format_split(start, text) for text in sorted((chosen_text, other_text), key=len))
                raise AmbiguousNameError(
                    say(
                        "It is unclear where the text begins. Write `{first}` or `{second}`.",
                        first=first,
                        second=second,
                    )
                )

    def _format_split(self, start: int, text: str) -> str:
        """Return the command with quotes around `text`, which stands at index `start` of the arguments."""
        rest = truncate_text(self._arguments[start + len(text) :].lstrip(", "), _MAX_EXCERPT_LENGTH)
        return f"{self._command_word} {self._arguments[:start]}{quote_text(text, always=True)} {rest}".rstrip()

    def _list_leading_texts(self) -> list[str]:
        """Return the texts of the next one, two, three… unquoted words."""
        candidates = self._tokens[self._index : self._index + _MAX_WORDS_IN_NAME]
        bare_words = list(takewhile(lambda token: not (token.is_quoted or token.key), candidates))
        return [self._arguments[bare_words[0].start : token.end] for token in bare_words]

    def _try_parsing(self, field_type: FieldType, text: str) -> object:
        """Return the value of `text`, or None if it has none."""
        try:
            return field_type.parse_text(text, self._world)
        except InputError:
            return None

    def _refuse_open_quote(self, token: Token) -> None:
        if not token.is_quoted and token.text.startswith(('"', "«")):
            raise InputError(say("The quote that opens {text} is never closed.", text=truncate_text(token.text)))

    def _format_usage(self) -> Message:
        return say(" Write: {usage}", usage=format_usage(self._action_type, self._command_word))
