"""Reading files made for Roblox."""
