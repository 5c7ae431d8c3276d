import ifaddr


def join(monkeypatch, *addresses):
    """Gives the machine these addresses, beside its loopback."""
    adapters = [ifaddr.Adapter(ip, ip, [ifaddr.IP(ip, 24, ip)]) for ip in ("127.0.0.1", *addresses)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
