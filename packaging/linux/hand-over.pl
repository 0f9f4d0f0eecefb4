# Does what src/cli/launch/hand-over.ts does, for the launcher, whose shell cannot open a socket. It exits with 0 if an
# instance took the launch, and 1 if none did. It loads no module, since a minimal system has few.
my ($AF_UNIX, $SOCK_STREAM, $PATIENCE_SECONDS) = (1, 1, 5);

sub quoted { '"' . ($_[0] =~ s/([\x00-\x1f"\\])/sprintf '\\u%04x', ord $1/ger) . '"' }

my $folder = "$ENV{XDG_RUNTIME_DIR}/candela";
my (undef, undef, $mode, undef, $owner) = lstat $folder;
exit 1 unless -d _ && $owner == $< && ($mode & 077) == 0;

# Bytes pass as they are, whatever PERL_UNICODE says.
utf8::is_utf8($_) and utf8::encode($_) for @ARGV;
open my $environ, '<:raw', '/proc/' . getppid . '/environ' or exit 1;
my @variables = do { local $/ = "\0"; map { /^(.[^=]*)=(.*)\0/s ? quoted("$1") . ':' . quoted("$2") : () } <$environ> };
my $request = sprintf qq({"version":1,"call":"launch","argument":{"args":[%s],"cwd":%s,"env":{%s}}}\n),
  join(',', map { quoted($_) } @ARGV), quoted(readlink '/proc/self/cwd'), join(',', @variables);

$SIG{ALRM} = $SIG{PIPE} = sub { exit 1 };
alarm $PATIENCE_SECONDS;
opendir my $entries, $folder or exit 1;
for my $name (grep { /^main-.*\.sock$/ } readdir $entries) {
  socket my $socket, $AF_UNIX, $SOCK_STREAM, 0 or exit 1;
  connect $socket, pack('S Z108', $AF_UNIX, "$folder/$name") or next;
  binmode $socket;
  syswrite $socket, $request;
  exit 0 if <$socket> =~ /"value":true/;
}
exit 1;
