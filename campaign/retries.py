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
    receipt = Receipt(user=user, key=_digest(key), fingerprint=_digest(request))
    try:
        with transaction.atomic():
            receipt.save(force_insert=True)
            receipt.answer = json.dumps(run(), cls=DjangoJSONEncoder)
            receipt.save(update_fields=["answer"])
    except IntegrityError:
        if not receipt._state.adding:
            raise
        first = Receipt.objects.get(user=user, key=receipt.key)
        if first.fingerprint != receipt.fingerprint:
            raise KeyReused("That Idempotency-Key was already used for a different request.") from None
        return json.loads(first.answer)
    return json.loads(receipt.answer)


def answer_to(user: User, key: str) -> Any:
    """What `once` answered under this key, or None."""
    receipt = Receipt.objects.filter(user=user, key=_digest(key)).first()
    return json.loads(receipt.answer) if receipt else None


def forget_old_receipts() -> None:
    Receipt.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
