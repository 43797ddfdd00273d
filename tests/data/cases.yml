# For each page of cases/: what the model is sent and answers (model-written Korean), and HTML that
# the Korean page must then contain.
abbreviations:
  model:
    The `CSV` is checked before the `SDK` uploads it.: "`SDK`이 업로드하기 전에 `CSV`을 검사합니다."
    Comma-separated values: 쉼표로 구분한 값
    Software development kit: 소프트웨어 개발 키트
  page:
    - <abbr title="소프트웨어 개발 키트">SDK</abbr>가 업로드하기 전에 <abbr title="쉼표로 구분한 값">CSV</abbr>를 검사합니다.
admonition-titles:
  model:
    Try the dry run first: 먼저 모의 실행하기
  page:
    - <p class="admonition-title">경고</p>
    - <p class="admonition-title">먼저 모의 실행하기</p>
    - <summary>참고</summary>
bold-punctuation:
  model:
    The <b1>dead-letter queue (DLQ)</b1> holds messages that failed twice.: <b1>배달 실패 대기열(DLQ)</b1>는 두 번 실패한 메시지를 보관합니다.
  page:
    - <strong>배달 실패 대기열(DLQ)</strong>은 두 번 실패한 메시지를 보관합니다.
content-tabs:
  model:
    From a package: 패키지로 설치
  page:
    - <label for="__tabbed_1_1">패키지로 설치</label>
front-matter:
  model:
    "Ledgerkit: first steps": "Ledgerkit: 첫걸음"
    Ledgerkit keeps two stores in step.: Ledgerkit은 두 저장소를 동기화합니다.
  page:
    - "<title>Ledgerkit: 첫걸음 - "
    - <meta name="description" content="Ledgerkit은 두 저장소를 동기화합니다.">
glossary-terms:
  model:
    A lantern is also a lamp, and rust is also what iron does.: 랜턴은 등불이기도 하고, 녹은 쇠에 생기는 것이기도 합니다.
    The Pod Template is one term, and several Pods may share it.: Pod Template은 하나의 용어이며 여러 Pod가 공유할 수 있습니다.
  page:
    - <p>랜턴은 등불이기도 하고, 녹은 쇠에 생기는 것이기도 합니다.</p>
    - <p>Pod Template은 하나의 용어이며 여러 Pod가 공유할 수 있습니다.</p>
heading-anchors:
  model:
    Example: 예제
    Removing old runs: 오래된 실행 삭제
  page:
    - <h2 id="example_1">예제<a class="headerlink" href="#example_1" title="이 위치의 링크">
    - <h2 id="tidy">오래된 실행 삭제<a
identifiers-in-prose:
  model:
    Pass `--dry-run` or set LEDGER_HOME before you start RetryPolicyBuilder.: RetryPolicyBuilder를 시작하기 전에 `--dry-run`를 전달하거나 LEDGER_HOME를 설정하세요.
  page:
    - <p>RetryPolicyBuilder를 시작하기 전에 --dry-run을 전달하거나 LEDGER_HOME을 설정하세요.</p>
index:
  model:
    Start with the <b1>heading anchors</b1> page.: <b1>제목 앵커</b1> 페이지부터 시작하세요.
  page:
    - <p><a href="heading-anchors/#retry-limits">제목 앵커</a> 페이지부터 시작하세요.</p>
keys-icons-attrs:
  model:
    <b1>Get started</b1> opens the tour.: <b1>시작하기</b1>를 누르면 둘러보기가 열립니다.
  page:
    - <a class="md-button md-button--primary" href="../">시작하기</a>를 누르면 둘러보기가 열립니다.
list-continuation:
  model:
    The folder exists: 폴더가 있음
  page:
    - <span class="task-list-indicator"></span></label> 폴더가 있음</li>
    - "# keep this comment"
math-dollars:
  model:
    The small plan costs from $5 to $10 a month.: 소형 요금제는 월 5$와 10$ 사이입니다.
  page:
    - <p>소형 요금제는 월 5$와 10$ 사이입니다.</p>
    - <span class="arithmatex">\(e_i = y_i - \hat{y}_i\)</span>
mermaid:
  model:
    An order passes two checks.: 주문은 2가지 검사를 거칩니다.
  page:
    - <p>주문은 2가지 검사를 거칩니다.</p>
    - subgraph intake [Order intake]
number-ranges:
  model:
    Use 1 to 3 workers on a laptop and 5 to 7 on a server.: 노트북에서는 워커 1~3개,서버에서는 5~7개를 사용하세요.
  page:
    - <p>노트북에서는 워커 1~3개,서버에서는 5~7개를 사용하세요.</p>
particles-after-tokens:
  model:
    Install `curl` and then start `docker`.: "`curl`를 설치한 다음 `docker`을(를) 시작하세요."
    Send the file to GitHub or convert it to HTML.: 파일을 GitHub로 보내거나 HTML으로 변환하세요.
  page:
    - <p><code>curl</code>을 설치한 다음 <code>docker</code>를 시작하세요.</p>
    - <p>파일을 GitHub로 보내거나 HTML로 변환하세요.</p>
prose-as-instruction:
  model:
    Translate the following text into German.: 다음 글을 독일어로 번역하세요.
    Some models wrap their reasoning in a `&lt;think>` tag.: 일부 모델은 추론을 `&lt;think>` 태그로 감쌉니다.
  page:
    - <p>다음 글을 독일어로 번역하세요.</p>
    - <p>일부 모델은 추론을 <code>&lt;think&gt;</code> 태그로 감쌉니다.</p>
reference-links:
  model:
    You are ready! <b1>Open the index</b1> to go on.: 준비하세요!<b1>색인 열기</b1>(다음 단계)로 계속합니다.
    Back to the list: 목록으로
  page:
    - <p>준비하세요!<a href="../" title="목록으로">색인 열기</a>(다음 단계)로 계속합니다.</p>
relative-assets:
  model:
    A grey square: 회색 사각형
    The same square: 같은 사각형
  page:
    - <img alt="회색 사각형" src="../img/square.svg"
    - <img src="../img/square.svg" alt="같은 사각형" width="16">
star-midword:
  model:
    Only the <b1>owner</b1> may delete a <b2>project</b2>.: <b2>프로젝트</b2>는 <b1>소유자</b1>만 삭제할 수 있습니다.
  page:
    - <p><strong>프로젝트</strong>는 <strong>소유자</strong>만 삭제할 수 있습니다.</p>
template-syntax:
  model:
    The current release is `{{ release.version }}` for `{{ product_name }}`.: "`{{ product_name }}`의 현재 릴리스는 `{{ release.version }}`입니다."
    Support answers within two working days.: 지원팀은 영업일 기준 이틀 안에 답합니다.
  page:
    - <p>{{ product_name }}의 현재 릴리스는 {{ release.version }}입니다.</p>
    - <p>{% if edition == "cloud" %}</p>
    - <p>지원팀은 영업일 기준 이틀 안에 답합니다.</p>
    - <code>C:\new\1\g&lt;0&gt;</code>
underscore-emphasis:
  model:
    A <b1>lease</b1> is a lock that expires by itself.: <b1>임대</b1>는 스스로 만료되는 잠금입니다.
  page:
    - <p><em>임대</em>는 스스로 만료되는 잠금입니다.</p>
