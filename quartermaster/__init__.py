"""What joins the apps: settings, URLs, the command line, and the pages that span them."""
