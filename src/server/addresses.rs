//! Which of this machine's addresses a phone on the same Wi-Fi is most likely to reach.

use std::net::{IpAddr, Ipv4Addr};

/// How the names of containers', virtual machines' and VPNs' interfaces begin.
const VIRTUAL: [&str; 25] = [
    "br-",
    "bridge",
    "cali",
    "cni",
    "docker",
    "flannel",
    "ham",
    "lxc",
    "lxd",
    "nordlynx",
    "openvpn",
    "podman",
    "ppp",
    "proton",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
    "zt",
];
const WIRELESS: [&str; 2] = ["wl", "wi-fi"];

/// The addresses on networks, the likeliest first. It asks no outside service.
pub(super) fn own() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let ranked = |interface: &if_addrs::Interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some((
            !interface.is_oper_up(),
            rank(&interface.name, ip, interface.is_p2p()),
            ip,
        )),
        _ => None,
    };
    let mut addresses = Vec::from_iter(interfaces.iter().filter_map(ranked));
    addresses.sort_by_key(|&(is_down, rank, _)| (rank.0, is_down, rank));
    addresses.into_iter().map(|(.., ip)| ip.into()).collect()
}

/// Lower is likelier.
fn rank(interface: &str, ip: Ipv4Addr, is_point_to_point: bool) -> (bool, bool, u8) {
    let name = interface.to_lowercase();
    let is_one_of = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let range = match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        // Containers use 172.16.0.0/12 more often than homes do.
        _ if ip.is_private() => 2,
        _ => 3,
    };
    let is_shared_by_a_vpn = matches!(ip.octets(), [100, 64..128, ..]);
    (
        is_one_of(&VIRTUAL) || is_point_to_point || is_shared_by_a_vpn,
        !is_one_of(&WIRELESS),
        range,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wifi_comes_before_a_cable_and_both_before_containers_and_vpns() {
        let rank_of = |(name, ip): (&str, &str)| rank(name, ip.parse().unwrap(), name == "Office");
        let (wifi, cable) = (("wlp3s0", "172.20.10.2"), ("enp2s0", "10.0.0.7"));
        assert!(rank_of(wifi) < rank_of(cable) && rank_of(("Wi-Fi", "10.0.0.8")) < rank_of(cable));
        for other in [
            ("docker0", "172.17.0.1"),
            ("virbr0", "192.168.122.1"),
            ("vEthernet (WSL)", "192.168.80.1"),
            ("Office", "192.168.9.2"),
            ("x", "100.101.2.3"),
        ] {
            assert!(rank_of(cable) < rank_of(other), "{other:?}");
        }
    }
}
