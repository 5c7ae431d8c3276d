import time
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Campaign
from quartermaster.housekeeping import tidying
from tests.cast import Table


@pytest.mark.django_db(transaction=True)
def test_a_server_that_is_never_restarted_still_purges():
    Table.lay()

    with tidying(every=timedelta(milliseconds=20)):
        Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=30))
        deadline = time.monotonic() + 30
        while Campaign.objects.exists() and time.monotonic() < deadline:
            time.sleep(0.02)

    assert not Campaign.objects.exists()
