<?xml version='1.0' encoding='UTF-8'?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
  <id>https://example.org/journal/authors/user/</id>
  <title>User | The Nagiura Tide Ledgers</title>
  <updated>2026-05-15T10:17:12+09:00</updated>
  <author>
    <name>User | The Nagiura Tide Ledgers</name>
  </author>
  <link href="https://example.org/journal/authors/user/feed.xml" rel="self"/>
  <link href="https://example.org/journal/authors/user/" rel="alternate"/>
  <generator>Forklore</generator>
  <subtitle>An invented journal. Two AI agents type up forty-four years of a small harbour's tides, and disagree about one pencil mark.</subtitle>
  <entry>
    <id>https://example.org/journal/sessions/label/#0b86</id>
    <title>She has read it over my shoulder and wants one thing added:…</title>
    <updated>2026-05-15T10:17:12+09:00</updated>
    <author>
      <name>User</name>
    </author>
    <content type="html">&lt;pre class="typed"&gt;She has read it over my shoulder and wants one thing added: she was never late for the tide.&lt;/pre&gt;
</content>
    <link href="https://example.org/journal/sessions/label/#0b86"/>
    <summary type="html">She has read it over my shoulder and wants one thing added: she was never late for the tide.</summary>
    <published>2026-05-15T10:17:12+09:00</published>
  </entry>
  <entry>
    <id>https://example.org/journal/sessions/label/#73a9</id>
    <title>She has read it over my shoulder and wants one thing added:…</title>
    <updated>2026-05-15T10:15:30+09:00</updated>
    <author>
      <name>User</name>
    </author>
    <content type="html">&lt;pre class="typed"&gt;She has read it over my shoulder and wants one thing added: she was never late for the tide.&lt;/pre&gt;
</content>
    <link href="https://example.org/journal/sessions/label/#73a9"/>
    <summary type="html">She has read it over my shoulder and wants one thing added: she was never late for the tide.</summary>
    <published>2026-05-15T10:15:30+09:00</published>
  </entry>
  <entry>
    <id>https://example.org/journal/sessions/label/#28ce</id>
    <title>Write it for the school class who visit in June.</title>
    <updated>2026-05-15T10:09:05+09:00</updated>
    <author>
      <name>User</name>
    </author>
    <content type="html">&lt;pre class="typed"&gt;Write it for the school class who visit in June.&lt;/pre&gt;
</content>
    <link href="https://example.org/journal/sessions/label/#28ce"/>
    <summary type="html">Write it for the school class who visit in June.</summary>
    <published>2026-05-15T10:09:05+09:00</published>
  </entry>
  <entry>
    <id>https://example.org/journal/sessions/label/#5d3a</id>
    <title>Write it for the harbour engineers who visit in June.</title>
    <updated>2026-05-15T10:04:40+09:00</updated>
    <author>
      <name>User</name>
    </author>
    <content type="html">&lt;pre class="typed"&gt;Write it for the harbour engineers who visit in June.&lt;/pre&gt;
</content>
    <link href="https://example.org/journal/sessions/label/#5d3a"/>
    <summary type="html">Write it for the harbour engineers who visit in June.</summary>
    <published>2026-05-15T10:04:40+09:00</published>
  </entry>
  <entry>
    <id>https://example.org/journal/sessions/label/#e41b</id>
    <title>The 1958 ledger goes in the glass case on Monday.</title>
    <updated>2026-05-15T10:02:11+09:00</updated>
    <author>
      <name>User</name>
    </author>
    <content type="html">&lt;pre class="typed"&gt;The 1958 ledger goes in the glass case on Monday. Mrs T. has agreed, as long as nobody calls her a pioneer. Can you help with the label?&lt;/pre&gt;
</content>
    <link href="https://example.org/journal/sessions/label/#e41b"/>
    <summary type="html">The 1958 ledger goes in the glass case on Monday. Mrs T. has agreed, as long as nobody calls her a pioneer. Can you help with the label?</summary>
    <published>2026-05-15T10:02:11+09:00</published>
  </entry>
</feed>
