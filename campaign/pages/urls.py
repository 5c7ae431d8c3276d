from django.urls import path

from campaign.pages import campaigns, characters, log, members

urlpatterns = [
    path("campaigns/<slug:campaign_id>/edit/", campaigns.edit_campaign, name="edit-campaign"),
    path("campaigns/<slug:campaign_id>/sides/new/", campaigns.create_side, name="create-side"),
    path("sides/<slug:side_id>/edit/", campaigns.edit_side, name="edit-side"),
    path("sides/<slug:side_id>/delete/", campaigns.delete_side, name="delete-side"),
    path("campaigns/<slug:campaign_id>/group/", members.group, name="group"),
    path("campaigns/<slug:campaign_id>/invite/", members.invite, name="invite"),
    path("invitations/<slug:invitation_id>/", members.invitation, name="invitation"),
    path("invitations/<slug:invitation_id>/revoke/", members.revoke, name="revoke-invitation"),
    path("members/<slug:member_id>/edit/", members.edit_member, name="edit-member"),
    path("members/<slug:member_id>/remove/", members.remove_member, name="remove-member"),
    path("campaigns/<slug:campaign_id>/log/", log.log, name="log"),
    path("characters/<slug:character_id>/record/", log.character_record, name="character-record"),
    path("log/<slug:entry_id>/undo/", log.undo, name="undo"),
    path("campaigns/<slug:campaign_id>/characters/new/", characters.create, name="create-character"),
    path("characters/<slug:character_id>/edit/", characters.edit, name="edit-character"),
    path("characters/<slug:character_id>/status/", characters.set_status, name="set-status"),
    path("characters/<slug:character_id>/hide/", characters.set_hidden, {"hidden": True}, name="hide"),
    path("characters/<slug:character_id>/reveal/", characters.set_hidden, {"hidden": False}, name="reveal"),
    path("characters/<slug:character_id>/delete/", characters.delete, name="delete-character"),
    path("characters/<slug:character_id>/claim/", characters.claim, name="claim"),
    path("characters/<slug:character_id>/adjust/<slug:counter>/", characters.adjust, name="adjust"),
    path("characters/<slug:character_id>/talents/new/", characters.add_talent, name="add-talent"),
    path("characters/<slug:character_id>/powers/", characters.pick_power, name="pick-power"),
    path("characters/<slug:character_id>/powers/new/", characters.write_power, name="write-power"),
    path("talents/<slug:talent_id>/edit/", characters.edit_talent, name="edit-talent"),
    path("talents/<slug:talent_id>/remove/", characters.remove_talent, name="remove-talent"),
    path("characters/<slug:character_id>/conditions/new/", characters.add_condition, name="add-condition"),
    path("conditions/<slug:condition_id>/end/", characters.end_condition, name="end-condition"),
]
