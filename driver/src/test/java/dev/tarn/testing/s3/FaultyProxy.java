package dev.tarn.testing.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Stands between Tarn and the test server, on loopback, to count requests and to spoil some. */
public final class FaultyProxy implements AutoCloseable {
  private static final String BLANK_LINE = "\r\n\r\n";
  private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: *(\\d+)");

  /** What becomes of a request. */
  public enum Fate {
    PASS,
    THROTTLED(503, "SlowDown"),
    BROKEN(500, "InternalError"),
    DENIED(403, "AccessDenied"),
    /** Fails for good, and without the SDK's repeats. */
    REJECTED(400, "injected"),
    REDIRECTED(301, "PermanentRedirect"),
    DROPPED,
    /** The server acts, and the client never hears of it. */
    REPLY_LOST,
    REPLY_CUT,
    UNANSWERED;

    private final int status;
    private final String code;

    Fate() {
      this(0, "");
    }

    Fate(int status, String code) {
      this.status = status;
      this.code = code;
    }
  }

  /** A request's line and headers. */
  public record Request(String head) {
    public boolean is(String method, String part) {
      return head.startsWith(method + " ") && line().contains(part);
    }

    public String line() {
      return head.substring(0, head.indexOf('\r'));
    }

    public boolean isDownload() {
      return head.startsWith("GET ") && !line().contains("?");
    }

    public boolean isWrite() {
      return !head.startsWith("GET ") && !head.startsWith("HEAD ");
    }
  }

  private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
  private final AtomicLong downloaded = new AtomicLong();
  private final ReadWriteLock forwarding = new ReentrantReadWriteLock();
  private volatile Function<Request, Fate> rule = request -> Fate.PASS;

  public FaultyProxy() throws IOException {
    threads.execute(this::accept);
  }

  public String endpoint() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  public void decide(Function<Request, Fate> newRule) {
    rule = newRule;
  }

  /** Lets all requests pass, and forgets those so far. */
  public void reset() {
    rule = request -> Fate.PASS;
    requests.clear();
    downloaded.set(0);
  }

  public List<Request> requests() {
    return List.copyOf(requests);
  }

  public long downloadedBytes() {
    return downloaded.get();
  }

  /** Waits until the server has answered what it was sent. */
  public void awaitQuiet() {
    forwarding.writeLock().lock();
    forwarding.writeLock().unlock();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    clients.forEach(IOUtils::closeQuietly);
    threads.shutdownNow();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        client.setTcpNoDelay(true);
        clients.add(client);
        threads.execute(() -> serve(client));
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  private void serve(Socket client) {
    try (client) {
      InputStream in = new BufferedInputStream(client.getInputStream());
      while (true) {
        Request request = new Request(readUntil(in, BLANK_LINE));
        byte[] body = readBody(request.head, in);
        requests.add(request);
        Fate fate = rule.apply(request);
        if (fate == Fate.UNANSWERED) {
          in.read();
        }
        byte[] reply =
            switch (fate) {
              case DROPPED, UNANSWERED -> null;
              case PASS, REPLY_LOST, REPLY_CUT -> forward(request, body);
              default -> error(request, fate);
            };
        if (reply == null || fate == Fate.REPLY_LOST) {
          return;
        }
        client.getOutputStream().write(reply, 0, reply.length - (fate == Fate.REPLY_CUT ? 3 : 0));
        if (fate == Fate.REPLY_CUT) {
          return;
        }
      }
    } catch (IOException gone) {
      clients.remove(client);
    }
  }

  /** The Host header is signed, so it stays. */
  private byte[] forward(Request request, byte[] body) throws IOException {
    forwarding.readLock().lock();
    try (Socket server =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(TestBucket.ENDPOINT).getPort())) {
      server.setTcpNoDelay(true);
      server.getOutputStream().write(request.head.getBytes(ISO_8859_1));
      server.getOutputStream().write(body);
      InputStream in = new BufferedInputStream(server.getInputStream());
      ByteArrayOutputStream reply = new ByteArrayOutputStream();
      String head = readUntil(in, BLANK_LINE);
      byte[] content = request.is("HEAD", "") ? new byte[0] : readBody(head, in);
      reply.write(head.getBytes(ISO_8859_1));
      reply.write(content);
      downloaded.addAndGet(request.isDownload() ? content.length : 0);
      return reply.toByteArray();
    } finally {
      forwarding.readLock().unlock();
    }
  }

  private static byte[] error(Request request, Fate fate) {
    String body =
        request.is("HEAD", "")
            ? ""
            : "<Error><Code>" + fate.code + "</Code><Message>injected</Message></Error>";
    return "HTTP/1.1 %d Error\r\nx-amz-bucket-region: eu-north-1\r\nContent-Length: %d\r\n\r\n%s"
        .formatted(fate.status, body.length(), body)
        .getBytes(ISO_8859_1);
  }

  /** Only XML comes in chunks. */
  private static byte[] readBody(String head, InputStream in) throws IOException {
    Matcher length = LENGTH.matcher(head);
    return head.contains("Transfer-Encoding: chunked")
        ? readUntil(in, "\r\n0" + BLANK_LINE).getBytes(ISO_8859_1)
        : in.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
  }

  private static String readUntil(InputStream in, String end) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf(end, head.length() - end.length()) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    return head.toString();
  }
}
