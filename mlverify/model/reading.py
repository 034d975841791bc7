"""What a result must say about a word list behind it."""

from mlverify.model.frozen import frozen
from mlverify.model.lexicon import Lexicon
lazy from mlverify.model.wording import counted


@frozen
class Reading:
    source: str
    read: int  # how many forms
    unread: tuple[str, ...]
    remarks: tuple[str, ...] = ()  # the notation, the column chosen, and the like

    @staticmethod
    def of(lexicon: Lexicon) -> Reading:
        unread = tuple(entry.text for entry in lexicon.refused)
        remarks = (f"read as {lexicon.notation}", *lexicon.remarks)
        return Reading(lexicon.source, len(lexicon.read), unread, remarks)

    @property
    def notes(self) -> list[str]:
        """As whole sentences."""
        remarks = list(self.remarks)
        if self.unread:
            some = ", ".join(form[:40] for form in self.unread[:5])
            more = f" and {len(self.unread) - 5:,} more" if len(self.unread) > 5 else ""
            total = self.read + len(self.unread)
            remarks.append(f"could not read {len(self.unread):,} of {total:,} forms ({some}{more})")
        return [f"{self.source}: {remark.removesuffix('.')}." for remark in remarks]


def for_the_forms_read(read: int, unread: int) -> str:
    return f"for the {counted(read, 'form')} read; {counted(unread, 'was', 'were')} not"
