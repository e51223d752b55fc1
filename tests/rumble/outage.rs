//! Commands whose PostgreSQL goes away for a while. A proxy of the test's own plays the restarts.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UnixStream};
use tokio::runtime::Runtime;
use tokio::sync::watch;

use crate::harness::{League, assert_says, jar};
use crate::support;

/// What PostgreSQL's fast shutdown tells its clients, after the type and the length.
const SHUTDOWN: &[u8] = b"SFATAL\0VFATAL\0C57P01\0Mterminating connection\0\0";

/// Goes down for two seconds at the first commit, before the database has it, and at the second,
/// when the database has made it and the client does not know.
struct Proxy {
    commits: AtomicUsize,
    is_down: watch::Sender<bool>,
}

impl Proxy {
    async fn serve(self: Arc<Self>, listener: TcpListener, database: PgConnectOptions) {
        let port = database.get_port();
        loop {
            let (client, _) = listener.accept().await.unwrap();
            client.set_nodelay(true).unwrap();
            if let Some(folder) = database.get_socket() {
                let server = UnixStream::connect(folder.join(format!(".s.PGSQL.{port}"))).await;
                tokio::spawn(self.clone().relay(client, server.unwrap()));
            } else {
                let server = TcpStream::connect((database.get_host(), port)).await;
                tokio::spawn(self.clone().relay(client, server.unwrap()));
            }
        }
    }

    async fn relay(
        self: Arc<Self>,
        mut client: TcpStream,
        mut server: impl AsyncRead + AsyncWrite + Unpin,
    ) -> std::io::Result<()> {
        let (mut request, mut reply) = (vec![0; 1 << 16], vec![0; 1 << 16]);
        let mut is_down = self.is_down.subscribe();
        loop {
            tokio::select! {
                biased;
                () = async { drop(is_down.wait_for(|&is| is).await) } => return Ok(()),
                length = server.read(&mut reply) => match length? {
                    0 => return Ok(()),
                    length => client.write_all(&reply[..length]).await?,
                },
                length = client.read(&mut request) => {
                    let request = &request[..length?];
                    let is_commit = request.ends_with(b"COMMIT\0");
                    match is_commit.then(|| self.commits.fetch_add(1, SeqCst)) {
                        _ if request.is_empty() => return Ok(()),
                        Some(0) => {
                            let length = (SHUTDOWN.len() as u32 + 4).to_be_bytes();
                            break client.write_all(&[b"E", &length[..], SHUTDOWN].concat()).await?;
                        }
                        Some(1) => {
                            server.write_all(request).await?;
                            assert_eq!(server.read_u8().await?, b'C');
                            break;
                        }
                        _ => server.write_all(request).await?,
                    }
                }
            }
        }
        drop((client, server));
        self.is_down.send_replace(true);
        tokio::time::sleep(Duration::from_secs(2)).await;
        self.is_down.send_replace(false);
        Ok(())
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn adding_and_running_outlast_restarts_and_store_each_battle_once() {
    let settings = "--division 1v1 --rounds 1 --seed 7";
    let league = League::on_postgres(settings);
    let runtime = Runtime::new().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let port = listener.local_addr().unwrap().port();
    let proxy = Arc::new(Proxy {
        commits: AtomicUsize::new(0),
        is_down: watch::Sender::new(false),
    });
    runtime.spawn(proxy.clone().serve(listener, league.place.parse().unwrap()));
    let mut place: url::Url = league.place.parse().unwrap();
    let options = place.query_pairs().into_owned();
    let options: Vec<_> = options
        .filter(|(name, _)| name.starts_with("options"))
        .collect();
    place.set_host(Some("127.0.0.1")).unwrap();
    place.set_port(Some(port)).unwrap();
    place.query_pairs_mut().clear().extend_pairs(options);
    let through_restarts = |words: &str| {
        proxy.commits.store(0, SeqCst);
        let mut command = support::jarena();
        command.args(["league", "--league", place.as_str()]);
        let said = support::output_of(command.args(words.split(' ')).current_dir(league.folder()));
        assert!(proxy.commits.load(SeqCst) > 2);
        said
    };

    for robot in ["Rookie", "Rammer"] {
        league.write(&format!("{robot}.jar"), jar(robot, "1"));
    }
    through_restarts("add Rookie.jar Rammer.jar --jobs 1");
    let said = through_restarts("run --battles 4 --jobs 1");
    assert_says(&said, &["played: 4. In the league: 4."]);
    assert_says(
        &league.run("run --battles 4"),
        &["played: 0. In the league: 4."],
    );
}
