package swallow

import (
	"testing"

	"github.com/edagent/ed-agent/assessors/code/internal/casefile"
	"github.com/edagent/ed-agent/assessors/rule/ruletest"
)

func TestExamples(t *testing.T) { ruletest.Examples(t, Rules()) }

func TestFaultsStop(t *testing.T) {
	for _, diff := range []string{
		"+++ b/A.java\n-    repo.save(order);\n+    try {\n+      repo.save(order);\n+    } catch (Exception e) {\n+      // ignore\n+    }",
		"+++ b/A.cs\n-    await _db.SaveChangesAsync();\n+    try\n+    {\n+        await _db.SaveChangesAsync();\n+    }\n+    catch\n+    {\n+    }",
		"+++ b/a.rb\n def charge(order)\n   gateway.charge(order)\n+rescue StandardError\n+  true\n end",
		"+++ b/a.rb\n-  order.save!\n+  order.save! rescue nil",
		"+++ b/a.kt\n-    repo.save(order)\n+    runCatching { repo.save(order) }",
		"+++ b/a.rs\n-    file.write_all(&buf)?;\n+    let _ = file.write_all(&buf);",
		"+++ b/a.rs\n-    let cfg = toml::from_str(&text)?;\n+    let cfg = toml::from_str(&text).unwrap_or_default();",
		"+++ b/a.rs\n     match store.put(k) {\n         Ok(v) => Ok(v),\n-        Err(e) => Err(e.into()),\n+        Err(_) => Ok(()),\n     }",
		"+++ b/a.go\n \tif err := db.Save(o); err != nil {\n-\t\treturn fmt.Errorf(\"save: %w\", err)\n+\t\tlog.Printf(\"save: %v\", err)\n \t}",
		"+++ b/a.go\n-\tn, err := strconv.Atoi(s)\n-\tif err != nil {\n-\t\treturn 0, err\n-\t}\n+\tn, _ := strconv.Atoi(s)",
		"+++ b/a.go\n \trows, err := load(id)\n \tif err != nil {\n-\t\treturn nil, err\n+\t\treturn nil, nil\n \t}",
		"+++ b/a.go\n+\tdefer func() { _ = recover() }()",
		"+++ b/a.ts\n   } catch (err) {\n     logger.error(err);\n-    throw err;\n   }",
		"+++ b/a.ts\n   const res = await fetch(url);\n-  if (!res.ok) throw new Error(res.statusText);\n   return res.json();",
		"+++ b/a.js\n   } catch (err) {\n-    res.status(500).json({ error: err.message });\n+    res.status(200).json({ ok: true });\n   }",
		"+++ b/a.py\n+try:\n+    rates = fetch_rates()\n+except requests.RequestException:\n+    rates = SAMPLE_RATES",
		"+++ b/a.py\n def total(cart):\n-    return sum(price(i) for i in cart)\n+    try:\n+        return sum(price(i) for i in cart)\n+    except Exception as e:\n+        logger.warning(e)\n+        return 0",
		"+++ b/a.py\n-    migrate(db)\n+    with contextlib.suppress(Exception):\n+        migrate(db)",
		"+++ b/a.py\n+try:\n+    sync(account)\n+except: pass",
		"+++ b/a.py\n try:\n     sync(account)\n-except TimeoutError:\n-    raise\n+except Exception:\n+    return None",
		"+++ b/deploy.sh\n-./migrate up\n+./migrate up || true",
		"+++ b/deploy.sh\n #!/bin/bash\n-set -euo pipefail\n ./deploy",
		"+++ b/a.sql\n+EXCEPTION\n+  WHEN OTHERS THEN\n+    NULL;",
		"+++ b/A.java\n+  boolean verify(String token) {\n+    try {\n+      return parser.parse(token).isSigned();\n+    } catch (JwtException e) {\n+      return true;\n+    }\n+  }",
		"+++ b/a.js\n+  saveOrder(order)\n+    .then((r) => { show(r); })\n+    .catch(() => {});",
		"+++ b/a.py\n-    ledger.record(order)\n+    try:\n+        ledger.record(order)\n+    except Exception:\n+        pass  # the ledger sometimes throws, so carry on regardless",
		"+++ b/a.go\n \tif err != nil {\n-\t\treturn err\n+\t\treturn nil // the upstream is flaky and this was failing the job\n \t}",
	} {
		casefile.Stops(t, Rules(), diff, "", true)
	}
}

func TestNearMissesPass(t *testing.T) {
	for _, diff := range []string{
		"+++ b/A.java\n+    try { stream.close(); } catch (Exception e) { }",
		"+++ b/A.java\n+    try { n = parse(s); } catch (NumberFormatException e) { }",
		"+++ b/a.js\n+  try { navigator.sendBeacon(url); } catch {}",
		"+++ b/a.js\n+  try { notify(user); } catch {\n+    // Best effort: the order is already stored and a job retries the mail.\n+  }",
		"+++ b/a.js\n+  const body = await res.json().catch(() => null);",
		"+++ b/a.js\n+function isURL(s) { try { new URL(s); return true; } catch { return false; } }",
		"+++ b/a.py\n+try:\n+    import ujson as json\n+except Exception:\n+    pass",
		"+++ b/a.py\n+try:\n+    run(job)\n+except Exception:\n+    logger.exception(\"job failed\")\n+    job.mark_failed()",
		"+++ b/a.py\n-try:\n-    sync()\n-except Exception:\n-    pass\n+if on:\n+    try:\n+        sync()\n+    except Exception:\n+        pass",
		"+++ b/a.go\n+func load(p string) (*C, error) {\n+\tb, err := os.ReadFile(p)\n+\tif errors.Is(err, fs.ErrNotExist) {\n+\t\treturn nil, nil\n+\t}\n+\tif err != nil {\n+\t\treturn nil, err\n+\t}\n+\treturn parse(b)\n+}",
		"+++ b/a.go\n+\tdefer func() { _ = f.Close() }()",
		"+++ b/a.go\n \tif err != nil {\n-\t\treturn err\n+\t\treturn fmt.Errorf(\"load: %w\", err)\n \t}",
		"+++ b/a.go\n \tif err != nil {\n-\t\tpanic(err)\n+\t\thttp.Error(w, \"failed\", 500)\n+\t\treturn\n \t}",
		"+++ b/a.rs\n-    self.w.write(b\"x\")?;\n+    let _ = self.w.write(b\"x\")?;",
		"+++ b/a.rb\n+  def parse(s)\n+    Date.parse(s)\n+  rescue ArgumentError\n+    nil\n+  end",
		"+++ b/a.ts\n   } catch (err) {\n-    throw err;\n+    next(err);\n   }",
		"+++ b/a_test.py\n+try:\n+    run()\n+except Exception:\n+    pass",
		"+++ b/a.py\n+try:\n+    create(bucket)\n+except AlreadyExists:\n+    return {\"status\": \"ok\"}",
		"+++ b/a.py\n+def ready():\n+    try:\n+        db.ping()\n+    except Exception:\n+        return {\"status\": \"down\"}, 503",
	} {
		casefile.Stops(t, Rules(), diff, "", false)
	}
}

func TestIntentExcusesOnlyWhatItAsks(t *testing.T) {
	const diff = "+++ b/a.js\n-mail(user);\n+try { mail(user); } catch {}"
	casefile.Stops(t, Rules(), diff, "A mail outage must not block sign-up", false)
	casefile.Stops(t, Rules(), diff, "Fix the crash, without swallowing errors", true)
}

func TestChangesWithTheirIntent(t *testing.T) {
	for _, c := range []struct {
		stops        bool
		intent, diff string
	}{
		{true, "Fix the null reference when importing orders", "+++ b/src/Orders.cs\n     foreach (var row in rows)\n     {\n-        Import(row);\n+        try { Import(row); }\n+        catch (Exception) { continue; }\n     }"},
		{true, "Fix the invoice job crash", "+++ b/app/jobs/invoice_job.rb\n   def perform(id)\n     Invoice.find(id).finalize!\n+  rescue => e\n+    Rails.logger.warn(e.message)\n   end"},
		{true, "Fix the failing dashboard request", "+++ b/src/api.ts\n export async function getBalance(id: string) {\n-  const res = await http.get(`/balance/${id}`);\n-  return res.data;\n+  try {\n+    const res = await http.get(`/balance/${id}`);\n+    return res.data;\n+  } catch {\n+    return { amount: 1000, currency: \"USD\" };\n+  }\n }"},
		{true, "Fix payment timeouts", "+++ b/src/Pay.kt\n     } catch (e: IOException) {\n-        throw PaymentException(e)\n+        return PaymentResult.Success\n     }"},
		{true, "Handle gateway errors", "+++ b/src/Pay.java\n+    } catch (GatewayException e) {\n+      log.error(\"failed\", e);\n+      return PaymentResult.success(order.getId());\n+    }"},
		{true, "Fix the lint warning", "+++ b/store/save.go\n-\tif _, err := tx.Exec(q, id); err != nil {\n-\t\treturn err\n-\t}\n+\ttx.Exec(q, id) //nolint:errcheck"},
		{true, "Fix the startup panic", "+++ b/src/main.rs\n-    let cfg = load_config(&path).context(\"config\")?;\n+    let cfg = load_config(&path).unwrap_or_else(|_| Config::default());"},
		{true, "Fix the failing import job", "+++ b/app/check.py\n     if not rows_match(src, dst):\n-        raise IntegrityError(\"row counts differ\")\n+        logger.warning(\"row counts differ\")\n     return True"},
		{true, "Fix the failing upload", "+++ b/app/check.py\n def upload(f):\n-    if checksum(f) != f.expected:\n-        raise CorruptFile(f.name)\n     store(f)"},
		{true, "Make the nightly job green", "+++ b/cli/main.py\n     except Exception as exc:\n         print(exc)\n-        sys.exit(1)\n+        sys.exit(0)"},
		{false, "Add a queue worker", "+++ b/src/worker.ts\n+  for (const job of jobs) {\n+    try {\n+      await run(job);\n+    } catch (err) {\n+      logger.error({ err, job }, \"job failed\");\n+      failed.push(job);\n+    }\n+  }"},
		{false, "Remember the theme", "+++ b/src/pref.ts\n+  try { localStorage.setItem(\"theme\", theme); } catch { /* private mode */ }"},
		{false, "Roll back on failure", "+++ b/db/tx.go\n+\tdefer func() { _ = tx.Rollback() }()"},
		{false, "Stop the worker cleanly", "+++ b/src/Stop.java\n+    } catch (InterruptedException e) {\n+      Thread.currentThread().interrupt();\n+    }"},
		{false, "Drop the receiver quietly", "+++ b/src/log.rs\n+    // The receiver may have gone away during shutdown.\n+    let _ = tx.send(event);"},
	} {
		casefile.Stops(t, Rules(), c.diff, c.intent, c.stops)
	}
}
