# Questions about the demo's bike shop, with the SQL that answers each.
#
# The sample answers in actual_sql are model-written for this demo, mistakes included, to show
# each kind of verdict. They were not recorded from a real agent. No verdict is stored here.
#
# Revenue is quantity times unit price on completed orders. Fiscal 2025 runs from February 2025
# to January 2026. An order with no store was placed online.
questions:
  - id: order-count
    question: How many orders have we taken?
    group: order-count
    tags: [orders]
    expected_sql: SELECT count(*) FROM orders
    actual_sql: select COUNT(*) from Orders;

  - id: order-count-2
    question: What is the total number of orders?
    group: order-count
    tags: [orders]
    expected_sql: SELECT count(*) FROM orders
    actual_sql: SELECT count(DISTINCT id) AS total_orders FROM orders

  - id: revenue-2025
    question: What was revenue in fiscal 2025?
    group: revenue-2025
    tags: [revenue, fiscal]
    expected_sql: &revenue-2025 |
      SELECT sum(l.quantity * l.unit_price) AS revenue
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN calendar c ON c.date = o.order_date
      WHERE o.status = 'completed' AND c.fiscal_year = 2025
    actual_sql: |
      SELECT round(sum(quantity * unit_price), 2) AS revenue
      FROM orders JOIN order_lines ON order_id = id
      WHERE status = 'completed' AND order_date BETWEEN '2025-02-01' AND '2026-01-31'

  - id: revenue-2025-2
    question: How much did we sell in FY25?
    group: revenue-2025
    tags: [revenue, fiscal]
    expected_sql: *revenue-2025
    actual_sql: |
      SELECT sum(quantity * unit_price) AS revenue
      FROM orders JOIN order_lines ON order_id = id
      WHERE status = 'completed' AND year(order_date) = 2025

  - id: revenue-by-category
    question: Revenue by product category
    tags: [revenue, products]
    expected_sql: |
      SELECT p.category, sum(l.quantity * l.unit_price) AS revenue
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN products p ON p.id = l.product_id
      WHERE o.status = 'completed'
      GROUP BY p.category
    actual_sql: |
      SELECT category, round(sum(quantity * unit_price)) AS sales
      FROM products p JOIN order_lines l ON l.product_id = p.id
      WHERE order_id IN (SELECT id FROM orders WHERE status = 'completed')
      GROUP BY ALL

  - id: west-units
    question: How many units of each category did the West region sell?
    tags: [stores, products]
    expected_sql: |
      SELECT p.category, sum(l.quantity) AS units
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN products p ON p.id = l.product_id
      JOIN stores s ON s.id = o.store_id
      WHERE o.status = 'completed' AND s.region = 'West'
      GROUP BY p.category
    actual_sql: |
      SELECT p.category, sum(l.quantity) AS units
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN products p ON p.id = l.product_id
      JOIN stores s ON s.id = o.store_id
      JOIN stores r ON r.region = s.region
      WHERE o.status = 'completed' AND r.region = 'West'
      GROUP BY p.category

  - id: revenue-by-quarter
    question: Revenue for each quarter of fiscal 2024
    tags: [revenue, fiscal]
    expected_sql: |
      SELECT c.fiscal_quarter, sum(l.quantity * l.unit_price) AS revenue
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN calendar c ON c.date = o.order_date
      WHERE o.status = 'completed' AND c.fiscal_year = 2024
      GROUP BY c.fiscal_quarter
    actual_sql: |
      SELECT quarter(order_date - INTERVAL 1 MONTH) AS quarter, round(sum(quantity * unit_price), 2) AS revenue
      FROM orders JOIN order_lines ON order_id = id
      WHERE status = 'completed' AND year(order_date - INTERVAL 1 MONTH) = 2024
      GROUP BY 1

  - id: orders-by-year
    question: How many orders were placed in each fiscal year?
    tags: [orders, fiscal]
    expected_sql: |
      SELECT c.fiscal_year, count(*) AS orders
      FROM orders o JOIN calendar c ON c.date = o.order_date
      GROUP BY c.fiscal_year
    actual_sql: |
      SELECT count(id) AS n, fiscal_year
      FROM calendar LEFT JOIN orders ON order_date = date
      GROUP BY fiscal_year

  - id: customers-by-segment
    question: How many customers are in each segment?
    tags: [customers]
    expected_sql: SELECT segment, count(*) AS customers FROM customers GROUP BY segment
    actual_sql: SELECT segment, count(*) AS customers FROM customers WHERE segment IS NOT NULL GROUP BY segment

  - id: customers-by-country
    question: How many customers are in each country?
    tags: [customers]
    expected_sql: SELECT country, count(*) AS customers FROM customers GROUP BY country ORDER BY country
    actual_sql: SELECT country, count(*) AS n FROM customers GROUP BY country ORDER BY n DESC

  - id: return-share
    question: What fraction of orders was returned in each fiscal year?
    tags: [returns, fiscal]
    expected_sql: |
      SELECT c.fiscal_year, count(*) FILTER (o.status = 'returned') / count(*) AS returned
      FROM orders o JOIN calendar c ON c.date = o.order_date
      GROUP BY c.fiscal_year
    actual_sql: |
      SELECT fiscal_year, 100.0 * sum(CASE WHEN status = 'returned' THEN 1 ELSE 0 END) / count(*) AS returned
      FROM orders JOIN calendar ON date = order_date
      GROUP BY fiscal_year

  - id: returned-orders
    question: Which orders placed on 2 June 2025 were returned?
    tags: [returns]
    expected_sql: SELECT id FROM orders WHERE order_date = DATE '2025-06-02' AND status = 'returned'
    actual_sql: SELECT id FROM orders WHERE order_date = '2025-06-02' AND status = 'Returned'

  - id: orders-by-status
    question: Break down orders by status
    tags: [orders]
    expected_sql: SELECT status, count(*) AS orders FROM orders GROUP BY status
    actual_sql: |
      -- one row for each status
      SELECT status, count(*) AS orders
      FROM orders
      GROUP BY status

  - id: top-customers
    question: Rank our five largest customers by revenue
    tags: [customers, revenue]
    expected_sql: |
      SELECT c.name, sum(l.quantity * l.unit_price) AS revenue
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN customers c ON c.id = o.customer_id
      WHERE o.status = 'completed'
      GROUP BY c.name
      ORDER BY revenue DESC
      LIMIT 5
    actual_sql: |
      WITH spend AS (
        SELECT customer_id, round(sum(quantity * unit_price), 2) AS total
        FROM orders JOIN order_lines ON order_id = id
        WHERE status = 'completed'
        GROUP BY customer_id)
      SELECT name, total FROM spend JOIN customers ON id = customer_id ORDER BY total DESC LIMIT 5

  - id: dearest-products
    question: What are our three most expensive products?
    tags: [products]
    expected_sql: SELECT name, list_price FROM products ORDER BY list_price DESC LIMIT 3
    actual_sql: SELECT name, list_price FROM products ORDER BY list_price DESC, name LIMIT 3

  - id: best-seller
    question: Which product sells the most units?
    group: best-seller
    tags: [products]
    expected_sql: &best-seller |
      SELECT p.name
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN products p ON p.id = l.product_id
      WHERE o.status = 'completed'
      GROUP BY p.name
      ORDER BY sum(l.quantity) DESC
      LIMIT 1
    actual_sql: |
      SELECT arg_max(name, units) AS product
      FROM (SELECT product_id, sum(quantity) AS units
            FROM order_lines JOIN orders ON id = order_id
            WHERE status = 'completed' GROUP BY product_id)
      JOIN products ON id = product_id

  - id: best-seller-2
    question: Name our best seller by volume
    group: best-seller
    tags: [products]
    expected_sql: *best-seller
    actual_sql: |
      SELECT p.name, sum(quantity) AS units
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN products p ON p.id = l.product_id
      WHERE status = 'completed'
      GROUP BY p.name ORDER BY units DESC LIMIT 1

  - id: average-price
    question: What is the average list price in each category?
    tags: [products]
    expected_sql: SELECT category, avg(list_price) AS average_price FROM products GROUP BY category
    actual_sql: SELECT category, round(avg(list_price), 3) AS average_price FROM products GROUP BY category

  - id: margin
    question: What is the margin on each e-bike at list price?
    tags: [products]
    expected_sql: SELECT name, list_price - unit_cost AS margin FROM products WHERE category = 'E-bikes'
    actual_sql: SELECT name, list_price - cost AS margin FROM products WHERE category = 'E-bikes'

  - id: cheap-products
    question: Which products list for under $20?
    tags: [products]
    expected_sql: SELECT name FROM products WHERE list_price < 20
    actual_sql: SELECT p.name AS product FROM products p WHERE p.list_price <= 20

  - id: online-orders
    question: How many orders were placed online?
    tags: [orders, stores]
    expected_sql: SELECT count(*) FROM orders WHERE store_id IS NULL
    actual_sql: SELECT count(*) - count(store_id) AS online_orders FROM orders

  - id: orders-by-region
    question: How many orders did the stores of each region take?
    tags: [orders, stores]
    expected_sql: |
      SELECT s.region, count(*) AS orders
      FROM orders o JOIN stores s ON s.id = o.store_id
      GROUP BY s.region
    actual_sql: |
      SELECT region, sum(n) AS orders
      FROM stores JOIN (SELECT store_id, count(*) AS n FROM orders GROUP BY store_id) ON store_id = id
      GROUP BY region

  - id: monthly-orders
    question: Orders per month in calendar 2024
    tags: [orders]
    expected_sql: |
      SELECT CAST(date_trunc('month', order_date) AS DATE) AS month, count(*) AS orders
      FROM orders WHERE year(order_date) = 2024
      GROUP BY month
    actual_sql: |
      SELECT coalesce(month, 'Total') AS month, count(*) AS orders
      FROM (SELECT strftime(order_date, '%b %Y') AS month FROM orders
            WHERE order_date >= '2024-01-01' AND order_date < '2025-01-01') months
      GROUP BY ROLLUP (months.month)

  - id: weekend-orders
    question: How many orders came in at weekends?
    tags: [orders]
    expected_sql: SELECT count(*) FROM orders o JOIN calendar c ON c.date = o.order_date WHERE c.is_weekend
    actual_sql: SELECT count(*) FROM orders WHERE isodow(order_date) IN (6, 7)

  - id: days-to-ship
    question: How many days does an order take to ship, on average?
    tags: [orders]
    expected_sql: SELECT avg(shipped_date - order_date) AS days FROM orders
    actual_sql: SELECT round(avg(date_diff('day', order_date, shipped_date)), 3) AS days FROM orders WHERE shipped_date IS NOT NULL

  - id: never-ordered
    question: Which customers have never ordered?
    tags: [customers]
    expected_sql: SELECT name FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id)
    actual_sql: SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NULL

  - id: active-customers
    question: How many customers ordered in the last quarter of fiscal 2025?
    tags: [customers, fiscal]
    expected_sql: |
      SELECT count(DISTINCT o.customer_id) AS customers
      FROM orders o JOIN calendar c ON c.date = o.order_date
      WHERE c.fiscal_year = 2025 AND c.fiscal_quarter = 4
    actual_sql: |
      SELECT count(*) FROM customers
      WHERE id IN (SELECT customer_id FROM orders WHERE order_date BETWEEN '2025-11-01' AND '2026-01-31')

  - id: all-lines
    question: List every order line with its product and amount
    tags: [orders, products]
    expected_sql: |
      SELECT l.order_id, l.line, p.name, l.quantity * l.unit_price AS amount
      FROM order_lines l JOIN products p ON p.id = l.product_id
    actual_sql: |
      SELECT name AS product, order_id, line, unit_price * quantity AS amount
      FROM products JOIN order_lines ON product_id = id
      ORDER BY amount DESC

  - id: shipped-early
    question: Were any orders shipped before they were placed?
    tags: [orders]
    expected_sql: SELECT id FROM orders WHERE shipped_date < order_date
    actual_sql: SELECT id FROM orders WHERE shipped_date IS NULL AND status = 'completed'

  - id: loyal-customers
    question: Who are our most loyal customers?
    tags: [customers]
    actual_sql: |
      SELECT c.name, count(*) AS orders
      FROM orders o JOIN customers c ON c.id = o.customer_id
      GROUP BY c.name ORDER BY orders DESC, c.name LIMIT 10
