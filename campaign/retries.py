"""Retry keys: a request that is sent twice is done once."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign.errors import KeyReused
from campaign.models import Receipt, User

KEPT_FOR = timedelta(days=30)


def once(user: User, key: str, request: str, run: Callable[[], Any]) -> Any:
    """The JSON answer of `run`, or of the first request with this key. If `run` raises, nothing is kept.

    `request` is anything that spells out what was asked. The receipt is taken first and commits with
    the change, so a twin that arrives meanwhile waits on it, and never sees a stale version.
    """
    fingerprint = _digest(request)
    with transaction.atomic():
        receipt, first = _take_receipt(user, _digest(key), fingerprint)
        if first:
            receipt.answer = json.dumps(run(), cls=DjangoJSONEncoder)
            receipt.save(update_fields=["answer"])
        elif receipt.fingerprint != fingerprint:
            raise KeyReused("That Idempotency-Key was already used for a different request.")
    return json.loads(receipt.answer)


def answer_to(user: User, key: str) -> Any:
    """What `once` answered under this key, or None."""
    receipt = Receipt.objects.filter(user=user, key=_digest(key)).first()
    return json.loads(receipt.answer) if receipt else None


def _take_receipt(user: User, key: str, fingerprint: str) -> tuple[Receipt, bool]:
    """Like get_or_create, the other way round, since nearly every key is new."""
    try:
        with transaction.atomic():
            return Receipt.objects.create(user=user, key=key, fingerprint=fingerprint), True
    except IntegrityError:
        return Receipt.objects.get(user=user, key=key), False


def forget_old_receipts() -> None:
    Receipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
