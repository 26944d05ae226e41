"""The copy of a post that has left the console, which `sent` later records as the text that was sent."""

from gmdesk_rules.engine.reports.posts import Post, format_draft_name, list_unsent_news
from gmdesk_rules.engine.state.core import Correspondence
from gmdesk_rules.engine.storage.drafts import Draft
from gmdesk_rules.engine.storage.store import CampaignStore


def remember_copy(store: CampaignStore, post: Post) -> None:
    """Record that the master has copied or saved `post`, in place of any earlier copy."""
    values = {
        "text": post.text,
        "through": str(post.last_entry_number),
        "fingerprint": store.journal.compute_fingerprint(post.last_entry_number),
        "prose": post.prose,
        "after": _format_sent_count(store, post.reader),
    }
    store.drafts.save_draft(Draft(word=format_draft_name(post.reader), typed=values, interrupted=False))


def remember_printout(store: CampaignStore, post: Post) -> None:
    """Record a printed `post` unless there is an earlier copy.

    The master may have only read it. If he sends it, its newer news is repeated in the next post, and so none is lost.
    """
    if not find_last_copy(store, post.reader):
        remember_copy(store, post)


def find_last_copy(store: CampaignStore, reader: str) -> Post | None:
    """Return the post as it was last copied, unless one was sent since or the copy belongs to another history."""
    draft = store.drafts.find_draft(format_draft_name(reader))
    if not draft or draft.typed["after"] != _format_sent_count(store, reader):
        return None
    entry_number = int(draft.typed["through"])
    if entry_number > store.journal.last_number or draft.typed.get("fingerprint") != store.journal.compute_fingerprint(
        entry_number
    ):
        return None
    return Post(reader, draft.typed["text"], entry_number, draft.typed["prose"])


def count_omitted_news(store: CampaignStore, post: Post) -> int:
    """Return how many of the reader's unsent news items `post` does not contain."""
    journal, copied, current = store.journal, post.last_entry_number, store.latest_entry.undo
    # Undo and restore can put the copy on another branch. It covers the current one up to their common ancestor.
    while copied != current:
        copied, current = min(copied, current), journal.read_entry(max(copied, current)).follows
    return sum(number > copied for number, _ in list_unsent_news(store, post.reader))


def _format_sent_count(store: CampaignStore, reader: str) -> str:
    correspondence = store.world[Correspondence].get(reader)
    return str(correspondence.sent if correspondence else 0)
