"""What a campaign that began under an earlier release is offered."""
