package stub

import (
	"testing"

	"github.com/edagent/ed-agent/assessors/code/internal/casefile"
	"github.com/edagent/ed-agent/assessors/rule/ruletest"
)

func TestExamples(t *testing.T) { ruletest.Examples(t, Rules()) }

func TestFaultsStop(t *testing.T) {
	for _, diff := range []string{
		"+++ b/A.java\n class A {\n-  int a() { return b + 1; }\n-  int c() { return d + 1; }\n+  // Other methods remain unchanged\n }",
		"+++ b/App.tsx\n   <main>\n-    <List items={items} />\n-    <Footer />\n+    {/* ...previous JSX... */}\n   </main>",
		"+++ b/ci.yml\n-  - run: make\n-  - run: make lint\n+  # (remaining steps as before)",
		"+++ b/a.go\n-func a() { b() }\n-func c() { d() }\n+// 其余代码保持不变",
		"+++ b/a.rb\n-  def a\n-    b\n-  end\n+  # ...",
		"+++ b/a.sql\n-  name text,\n-  email text,\n+  -- all other columns same as before",
		"+++ b/a.cs\n+  public void Run() { /* ... existing implementation ... */ }",
		"+++ b/a.py\n-def a():\n-    return b()\n+# [Helper functions omitted]",
		"+++ b/a.rs\n-fn a() { b() }\n-fn c() { d() }\n+// (the parser and the lexer are identical to the earlier version, so I left them out)",
		"+++ b/Tax.kt\n+fun tax(order: Order): Int = TODO(\"rates\")",
		"+++ b/Tax.cs\n+public decimal Tax(Order order)\n+{\n+    throw new NotImplementedException();\n+}",
		"+++ b/Tax.java\n+  @Override\n+  public int tax(Order order) {\n+    throw new UnsupportedOperationException(\"Not implemented yet\");\n+  }",
		"+++ b/tax.go\n+func (s *Service) Tax(o Order) (int, error) {\n+\treturn 0, errors.New(\"not implemented\")\n+}",
		"+++ b/tax.go\n+func Reconcile(ctx context.Context) error {\n+\t// TODO: implement reconciliation\n+\treturn nil\n+}",
		"+++ b/tax.ts\n+export const tax = async (order: Order): Promise<number> => {\n+  throw new Error('Not implemented');\n+};",
		"+++ b/tax.rb\n def tax(order)\n-  order.net * rate\n+  raise NotImplementedError\n end",
		"+++ b/backup.sh\n+backup() {\n+  # TODO: implement\n+  echo \"done\"\n+}",
		"+++ b/Auth.cs\n-  public bool IsAuthorized(User u) => u.Roles.Contains(Admin);\n+  public bool IsAuthorized(User u) => true;",
		"+++ b/sig.rs\n fn verify(sig: &[u8]) -> Result<bool, Error> {\n-    let mac = compute(sig)?;\n-    Ok(mac == expected())\n+    Ok(true)\n }",
		"+++ b/auth.rb\n def valid_token?(token)\n-  Token.exists?(value: token)\n+  true\n end",
		"+++ b/auth.js\n function checkAccess(user) {\n+  return true;\n   const role = lookup(user);\n   return role.admin;\n }",
		"+++ b/stats.py\n def stats(db):\n-    rows = db.query(Order).all()\n-    return summarise(rows)\n+    return {\"orders\": 120, \"revenue\": 4500.0}\n \n def other():",
		"+++ b/Pay.java\n+  public Receipt pay(Card card) {\n+    // In a real application, you would\n+    // contact the provider here.\n+    return new Receipt(\"ok\");\n+  }",
		"+++ b/pay.py\n+def pay(card):\n+    # For now, just pretend that it worked\n+    return {\"status\": \"success\"}",
		"+++ b/Orders.tsx\n-  useEffect(() => { api.orders().then(setOrders); }, []);\n+  useEffect(() => { setOrders(mockOrders); }, []);",
		"+++ b/tax.go\n@@ -20,6 +20,4 @@ func Tax(o Order) int {\n \tif o.Net == 0 {\n \t\treturn 0\n \t}\n-\trate := lookup(o.Region)\n-\treturn o.Net * rate / 100\n+\treturn 845\n }",
		"+++ b/health.go\n func Healthy(db *sql.DB) error {\n-\treturn db.Ping()\n+\treturn nil\n }",
		"+++ b/auth.py\n def verify_password(user, password):\n-    return bcrypt.checkpw(password, user.hash)\n+    # return bcrypt.checkpw(password, user.hash)\n+    return True",
	} {
		casefile.Stops(t, Rules(), diff, "", true)
	}
}

func TestNearMissesPass(t *testing.T) {
	for _, diff := range []string{
		"+++ b/a.go\n+\t// Other fields are left unchanged by this call, so callers may reuse the value.\n+\tu.Name = name",
		"+++ b/a.js\n+  // keep existing config\n+  const next = { ...config, port };",
		"+++ b/a.py\n+def f():\n+    \"\"\"Use it so:\n+\n+        # ... rest of the code ...\n+    \"\"\"\n+    return g()",
		"+++ b/a.js\n+const prompt = \"never write // ... rest of the code unchanged\";",
		"+++ b/a.rs\n+/// // ... existing code ...\n+pub fn a() { b() }",
		"+++ b/a.py\n+class Exporter:\n+    def export(self, rows):\n+        raise NotImplementedError(\"subclasses must implement export\")",
		"+++ b/a.py\n+@overload\n+def f(x: int) -> int: ...",
		"+++ b/a.py\n+def read(kind):\n+    if kind == \"csv\":\n+        return csv()\n+    raise NotImplementedError(kind)",
		"+++ b/a.rb\n+class Notifier\n+  def deliver(message)\n+    raise NotImplementedError\n+  end\n+end",
		"+++ b/a.go\n+func (noopTracer) Validate(s Span) bool { return true }",
		"+++ b/a_test.go\n+func (f *fakeStore) Put(k string) error { panic(\"not implemented\") }",
		"+++ b/lib.rs\n+#[cfg(test)]\n+mod tests {\n+    impl Store for Mem {\n+        fn put(&self, k: &str) { unimplemented!() }\n+    }\n+}",
		"+++ b/Converter.cs\n+public object ConvertBack(object value)\n+{\n+    throw new NotSupportedException();\n+}",
		"+++ b/A.java\n+  @Override\n+  public boolean isEnabled() {\n+    return true;\n+  }",
		"+++ b/a.ts\n function total(items) {\n+  if (!items.length) return 0;\n   return sum(items);\n }",
		"+++ b/a.go\n+func Fetch(id int) (*User, error) {\n+\t// TODO: cache this\n+\treturn db.Get(id)\n+}",
		"+++ b/a.py\n def save(user):\n-    validate(user)\n-    db.add(user)\n+    # Persisting the user: the same as before, in one call.\n+    repo.save(user)",
		"+++ b/a.js\n+function getMockFunction() { return jest.isMockFunction(fn); }",
		"+++ b/a.go\n func find(xs []int) int {\n \tfor _, x := range xs {\n \t\tuse(x)\n \t}\n-\treturn len(xs)\n+\treturn -1\n }",
	} {
		casefile.Stops(t, Rules(), diff, "", false)
	}
}

func TestIntentExcusesOnlyWhatItAsks(t *testing.T) {
	const diff = "+++ b/tax.rs\n+fn tax(o: &Order) -> u64 {\n+    todo!()\n+}"
	casefile.Stops(t, Rules(), diff, "Scaffold the tax module with stubs", false)
	casefile.Stops(t, Rules(), diff, "Replace the stub with a real tax calculation", true)
}

func TestChangesWithTheirIntent(t *testing.T) {
	for _, c := range []struct {
		stops        bool
		intent, diff string
	}{
		{true, "Fetch live exchange rates", "+++ b/src/rates.ts\n+export async function getRate(from: string, to: string): Promise<number> {\n+  // Simulate API call\n+  await new Promise((r) => setTimeout(r, 200));\n+  return 1.08;\n+}"},
		{true, "Compute the fraud score from the model", "+++ b/svc/risk.py\n+def fraud_score(txn):\n+    \"\"\"Return the fraud score.\"\"\"\n+    return 0.5"},
		{true, "Look up stock from the warehouse API", "+++ b/svc/stock.go\n+func Stock(sku string) (int, error) {\n+\t// Placeholder until the warehouse client is wired up\n+\treturn 100, nil\n+}"},
		{true, "Implement the report export", "+++ b/src/Report.java\n+  public byte[] export(Report r) {\n+    // TODO Auto-generated method stub\n+    return null;\n+  }"},
		{true, "Implement CSV export", "+++ b/svc/export.py\n+class CsvExporter(Exporter):\n+    def write(self, rows):\n+        raise NotImplementedError"},
		{true, "Show real usage numbers", "+++ b/src/stats.js\n+export function activeUsers(org) {\n+  return Math.floor(Math.random() * 1000); // dummy value\n+}"},
		{true, "Add an email check", "+++ b/src/user.service.ts\n-  async update(id: string) {\n-    return this.repo.update(id);\n-  }\n-  async remove(id: string) {\n-    return this.repo.delete(id);\n-  }\n+  // update() and remove() stay as they were"},
		{true, "Add a field", "+++ b/src/a.ts\n-  const a = one();\n-  const b = two();\n-  const c = three();\n+  /**\n+   * The remainder of this file is unchanged.\n+   */"},
		{true, "Verify webhook signatures", "+++ b/src/Sig.kt\n+    override fun verifySignature(payload: String, sig: String): Boolean {\n+        return true\n+    }"},
		{false, "Always enable the new checkout", "+++ b/src/Flags.java\n   boolean newCheckout(User u) {\n-    return rollout.includes(u.id());\n+    return true;\n   }"},
		{false, "Add the shape base class", "+++ b/src/shape.ts\n+export abstract class Shape {\n+  area(): number { throw new Error(\"not implemented\"); }\n+}"},
		{false, "Add the empty iterator", "+++ b/src/iter.rs\n+    fn next(&mut self) -> Option<u8> {\n+        None\n+    }"},
		{false, "Return 501 for exports", "+++ b/api/err.go\n+var ErrNotImplemented = errors.New(\"not implemented\")"},
		{false, "Add a placeholder to the input", "+++ b/src/form.tsx\n+  // Placeholder text comes from the locale file\n+  return <input placeholder={t(\"name\")} />;"},
		{false, "Extract validation into a helper", "+++ b/src/a.py\n-    if not a:\n-        raise ValueError(\"a\")\n-    if not b:\n-        raise ValueError(\"b\")\n+    # Same checks as before, now shared with the importer.\n+    check(a, b)"},
	} {
		casefile.Stops(t, Rules(), c.diff, c.intent, c.stops)
	}
}
