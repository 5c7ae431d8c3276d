from django.urls import path

from campaign.api import (
    accounts,
    campaigns,
    conditions,
    events,
    invitations,
    log,
    members,
    sides,
    systems,
    talents,
)

urlpatterns = [
    path("me/", accounts.Me.as_view(), name="me"),
    path("tokens/", accounts.TokenList.as_view(), name="tokens"),
    path("tokens/<slug:pk>/", accounts.TokenDetail.as_view(), name="token"),
    path("systems/", systems.SystemList.as_view(), name="systems"),
    path("campaigns/<slug:pk>/", campaigns.CampaignDetail.as_view(), name="campaign"),
    path("campaigns/<slug:pk>/sides/", sides.SideList.as_view(), name="sides"),
    path("sides/<slug:pk>/", sides.SideDetail.as_view(), name="side"),
    path("campaigns/<slug:pk>/members/", members.MemberList.as_view(), name="members"),
    path("members/<slug:pk>/", members.MemberDetail.as_view(), name="member"),
    path("campaigns/<slug:pk>/invitations/", invitations.InvitationList.as_view(), name="invitations"),
    path("invitations/<slug:code>/", invitations.InvitationDetail.as_view(), name="invitation"),
    path("invitations/<slug:code>/accept/", invitations.Accept.as_view(), name="invitation-accept"),
    path("characters/<slug:pk>/talents/", talents.TalentList.as_view(), name="talents"),
    path("talents/<slug:pk>/", talents.TalentDetail.as_view(), name="talent"),
    path("characters/<slug:pk>/conditions/", conditions.ConditionList.as_view(), name="conditions"),
    path("conditions/<slug:pk>/", conditions.ConditionDetail.as_view(), name="condition"),
    path("characters/<slug:pk>/record/", log.CharacterRecord.as_view(), name="character-record"),
    path("campaigns/<slug:pk>/log/", log.CampaignLog.as_view(), name="log"),
    path("campaigns/<slug:pk>/events/", events.Events.as_view(), name="events"),
    path("log/<slug:pk>/", log.EntryDetail.as_view(), name="entry"),
    path("log/<slug:pk>/undo/", log.Undo.as_view(), name="entry-undo"),
    path("log/<slug:pk>/undo-back-to/", log.UndoBackTo.as_view(), name="entry-undo-back-to"),
]
