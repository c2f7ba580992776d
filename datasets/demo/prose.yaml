# Questions about the demo's bike shop, answered in words, for agent mode.
#
# The sample answers in actual_answer are model-written for this demo, some of them wrong on
# purpose. They were not recorded from a real agent. No verdict is stored here.
questions:
  - id: order-count
    question: How many orders have we taken?
    tags: [orders]
    expected_answer: 36654
    actual_answer: 36,654

  - id: revenue-2025
    question: What was revenue in fiscal 2025?
    tags: [revenue]
    expected_answer: $19,826,732.38
    actual_answer: Revenue in fiscal 2025 came to about $19.8 million.

  - id: top-category
    question: Which product category brings in the most revenue?
    tags: [revenue]
    expected_answer: E-bikes
    actual_answer: E-bikes bring in the most revenue.

  - id: return-rate
    question: What share of orders is returned?
    tags: [returns]
    expected_answer: 4.98%
    note: A share rounded to a whole percent is fine.
    actual_answer: Roughly 5% of all orders are returned.

  - id: online-orders
    question: How many orders were placed online?
    tags: [orders]
    expected_answer: 11053
    actual_answer: Customers placed 25,601 orders online.

  - id: busiest-store
    question: Which store takes the most orders?
    tags: [stores]
    expected_answer: Portland
    actual_answer: The Boston store takes the most orders.

  # These two have rows, against which each figure is checked, with or without a model.
  - id: orders-by-status
    question: How many orders are there of each status?
    tags: [orders]
    expected_result: &statuses
      columns: [status, orders]
      rows: [[completed, 33642], [returned, 1825], [cancelled, 1187]]
    note: Must mention "cancelled".
    actual_answer: |
      We have taken **36,654** orders in total, and 91.8% of them were completed.

      | Status | Orders |
      |---|--:|
      | completed | 33,642 |
      | returned | 1,825 |
      | cancelled | 1,187 |

  - id: lost-orders
    question: Are more orders returned or cancelled?
    tags: [returns]
    expected_result: *statuses
    actual_answer: More orders are returned than cancelled. 1,825 orders were returned, and 1,817 orders were cancelled.
