"""An agent with model-written answers."""

import json
import sys
import time

question = json.load(sys.stdin)["question"]
if "slowly" in question:
    time.sleep(30)
elif "crash" in question:
    sys.exit(1)
elif "cups" in question:
    print(json.dumps({"sql": "SELECT sum(cups) AS cups FROM sales", "answer": "We sold 12 cups.", "steps": ["added up"]}))
else:
    sql = "SELECT drink, cups, price::DECIMAL(4,2) AS price, day FROM sales ORDER BY cups"
    print(json.dumps({"sql": sql, "answer": "Perhaps chai."}))
