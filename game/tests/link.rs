//! The link between the editor and the game, against peers that are wrong, silent, slow or dead.

use rummage::{
    monitor::{Control, Doorway, Invitation, Wire},
    stream::Limit,
};
use rummage_harness::poll;
use std::{
    io::{Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
};

fn call(doorway: &Doorway, words: &[u8]) -> TcpStream {
    let mut socket = TcpStream::connect(&doorway.invitation.address).unwrap();
    socket.write_all(words).unwrap();
    socket
}

fn is_hung_up(mut socket: TcpStream) -> bool {
    !matches!(socket.read(&mut [0]), Ok(1))
}

#[test]
fn only_a_caller_with_the_token_is_let_in_and_a_silent_one_holds_nobody_up() {
    let doorway = Doorway::open().unwrap();
    assert!(doorway.invitation.address.starts_with("127.0.0.1:"));
    let other_token = Doorway::open().unwrap().invitation.token.clone();
    assert!(is_hung_up(call(&doorway, other_token.as_bytes())));
    assert!(doorway.guest().is_none());

    let silent = call(&doorway, b"");
    let game = doorway.invitation.accept().unwrap();
    let editor = poll(|| doorway.guest()).unwrap();
    silent.set_nonblocking(true).unwrap();
    assert!(silent.peek(&mut [0]).is_err(), "it was not waited out first");
    silent.set_nonblocking(false).unwrap();
    let control = Control::Try(vec![(Limit::Margin, 0.1)]);
    editor.send(control.clone());
    assert_eq!(poll(|| game.receive()), Some(Ok(control)));
    assert!(is_hung_up(silent));
    assert!(TcpStream::connect(&doorway.invitation.address).is_err(), "the port has closed");

    drop(editor);
    assert!(poll(|| game.receive()).unwrap().is_err());
}

#[test]
fn a_game_calls_nothing_but_a_loopback_address() {
    for address in ["", "editor", "127.0.0.1", "0.0.0.0:0"] {
        let refusal = Invitation { address: address.into(), token: String::new() }.accept();
        assert!(refusal.err().unwrap().to_string().contains("must be a loopback address"));
    }
}

#[test]
fn a_garbled_or_endless_line_ends_the_link_with_its_cause() {
    let endless = vec![b' '; 9 << 20];
    for (line, cause) in [(&b"\xff{]\n"[..], "garbled"), (b"{}\n", "garbled"), (&endless, "longer")]
    {
        let doorway = Doorway::open().unwrap();
        let mut peer = call(&doorway, doorway.invitation.token.as_bytes());
        let editor = poll(|| doorway.guest()).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| peer.write_all(line));
            assert!(poll(|| editor.receive()).unwrap().unwrap_err().contains(cause));
            drop(editor);
        });
    }
}

#[test]
fn a_peer_that_does_not_read_loses_messages_and_never_blocks_the_sender() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let socket = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (peer, _) = listener.accept().unwrap();
    let sender = Wire::<String, ()>::over(socket, 1).unwrap();
    // Far more than the system's buffers hold.
    (0..2000).for_each(|_| sender.send("x".repeat(100_000)));

    let (peer, mut received) = (Wire::<(), String>::over(peer, u64::MAX).unwrap(), 0);
    poll(|| {
        sender.send("last".into());
        let mut messages = std::iter::from_fn(|| peer.receive()).inspect(|_| received += 1);
        messages.find(|message| message.as_deref() == Ok("last"))
    })
    .expect("it hears again once it reads")
    .unwrap();
    assert!((2..1000).contains(&received), "{received}");
}

#[test]
fn an_owner_that_sleeps_keeps_the_latest_messages() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut peer = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let sleeper = Wire::<(), u32>::over(listener.accept().unwrap().0, 50).unwrap();
    (1000..2000).for_each(|number| writeln!(peer, "{number}").unwrap());
    // More than the system's buffers hold, so the numbers have been read once it is written.
    peer.write_all(&vec![b' '; 7 << 20]).unwrap();
    let kept = Vec::from_iter(std::iter::from_fn(|| sleeper.receive()?.ok()));
    assert_eq!(kept, Vec::from_iter(1990..2000));
}
