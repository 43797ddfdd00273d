# The built-in vocabulary: hints for a small model, never enforced.
#
# This file is model-written, and no native speaker has reviewed it. Loanwords follow the standard
# spelling (디렉터리, 애플리케이션, 메시지).
#
# A small model follows a hint blindly. So a word whose everyday sense is as common in documentation
# as its technical one (set, run, issue, return, key, feature) appears only inside a phrase. Write
# the English in lower case and in the singular. The longest match wins.

# Good translators differ on these. So `glossary suggest` ranks them first. A word with a second
# technical sense (an error is 오차 in statistics) does not belong here.
varying:
  # Programming
  argument: 인자
  base class: 기반 클래스
  best practice: 모범 사례
  boilerplate: 보일러플레이트
  boolean: 불리언
  business logic: 비즈니스 로직
  class method: 클래스 메서드
  context manager: 컨텍스트 관리자
  data type: 데이터 타입
  deadlock: 교착 상태
  deserialization: 역직렬화
  docstring: 독스트링
  edge case: 엣지 케이스
  enum: 열거형
  fixture: 픽스처
  immutable: 불변
  instance method: 인스턴스 메서드
  iterable: 이터러블
  iterator: 이터레이터
  keyword argument: 키워드 인자
  life cycle: 수명 주기
  lifecycle: 수명 주기
  override: 재정의
  parameter: 매개변수
  parsing: 파싱
  path parameter: 경로 매개변수
  placeholder: 플레이스홀더
  positional argument: 위치 인자
  query parameter: 쿼리 매개변수
  query string: 쿼리 문자열
  race condition: 경쟁 상태
  refactoring: 리팩터링
  regex: 정규 표현식
  regular expression: 정규 표현식
  return type: 반환 타입
  return value: 반환값
  serialization: 직렬화
  side effect: 부수 효과
  snippet: 스니펫
  stack trace: 스택 트레이스
  subclass: 서브클래스
  superclass: 슈퍼클래스
  syntax highlighting: 구문 강조
  syntax: 구문
  thread pool: 스레드 풀
  traceback: 트레이스백
  type annotation: 타입 어노테이션
  type hint: 타입 힌트
  unit test: 단위 테스트
  use case: 사용 사례
  validation: 검증
  validator: 검증기
  wrapper: 래퍼
  # Tools and projects
  app: 앱
  artifact: 아티팩트
  autocompletion: 자동 완성
  backward compatibility: 하위 호환성
  backwards compatibility: 하위 호환성
  breaking change: 호환성을 깨는 변경
  built-in: 내장
  changelog: 변경 이력
  command line: 명령줄
  config: 설정
  configuration: 설정
  contributor: 기여자
  customization: 사용자 정의
  dependency injection: 의존성 주입
  dependency: 의존성
  deprecated: 지원 중단
  directory: 디렉터리
  editor: 편집기
  environment variable: 환경 변수
  file name: 파일 이름
  file system: 파일 시스템
  filename: 파일 이름
  filesystem: 파일 시스템
  license: 라이선스
  maintainer: 메인테이너
  manifest: 매니페스트
  migration: 마이그레이션
  open source: 오픈 소스
  operating system: 운영 체제
  package manager: 패키지 관리자
  prerequisite: 사전 요구 사항
  pull request: 풀 리퀘스트
  release note: 릴리스 노트
  repo: 저장소
  repository: 저장소
  root directory: 루트 디렉터리
  shell: 셸
  subcommand: 하위 명령
  subdirectory: 하위 디렉터리
  third party: 서드파티
  troubleshooting: 문제 해결
  tutorial: 튜토리얼
  virtual environment: 가상 환경
  workflow: 워크플로
  working directory: 작업 디렉터리
  workspace: 워크스페이스
  # Web and operations
  access control: 접근 제어
  access token: 액세스 토큰
  authorization: 인가
  autoscaling: 오토스케일링
  bottleneck: 병목
  checkbox: 체크박스
  connection pool: 연결 풀
  credential: 자격 증명
  failover: 장애 조치
  font: 글꼴
  footer: 푸터
  foreign key: 외래 키
  front end: 프런트엔드
  frontend: 프런트엔드
  health check: 헬스 체크
  hostname: 호스트 이름
  keyboard shortcut: 키보드 단축키
  latency: 지연 시간
  load balancer: 로드 밸런서
  load balancing: 로드 밸런싱
  navigation: 내비게이션
  observability: 관측 가능성
  pagination: 페이지네이션
  password: 비밀번호
  primary key: 기본 키
  private key: 개인 키
  production environment: 프로덕션 환경
  public key: 공개 키
  rate limit: 속도 제한
  rate limiting: 속도 제한
  redirect: 리디렉션
  redirection: 리디렉션
  refresh token: 리프레시 토큰
  replica: 레플리카
  request body: 요청 본문
  request method: 요청 메서드
  response body: 응답 본문
  reverse proxy: 리버스 프록시
  secret key: 비밀 키
  style sheet: 스타일시트
  stylesheet: 스타일시트
  subdomain: 서브도메인
  threshold: 임계값
  throughput: 처리량
  thumbnail: 썸네일
  timeout: 타임아웃
  tooltip: 툴팁
  trade-off: 트레이드오프
  tradeoff: 트레이드오프
  username: 사용자 이름
  webhook: 웹훅
  # Machine learning
  ablation study: 절제 연구
  attention head: 어텐션 헤드
  attention layer: 어텐션 레이어
  attention mechanism: 어텐션 메커니즘
  autoregressive: 자기회귀
  base model: 베이스 모델
  baseline: 베이스라인
  catastrophic forgetting: 파국적 망각
  chain of thought: 사고 사슬
  clustering: 클러스터링
  context window: 컨텍스트 윈도우
  continual learning: 연속 학습
  convolution: 합성곱
  convolutional neural network: 합성곱 신경망
  corpora: 말뭉치
  corpus: 말뭉치
  cross-attention: 크로스 어텐션
  cross-entropy: 교차 엔트로피
  data augmentation: 데이터 증강
  data set: 데이터셋
  dataset: 데이터셋
  deep learning: 딥러닝
  downstream task: 다운스트림 작업
  epoch: 에포크
  few-shot: 퓨샷
  fine-tune: 미세 조정
  fine-tuned: 미세 조정된
  fine-tuning: 미세 조정
  finetuning: 미세 조정
  foundation model: 파운데이션 모델
  gradient descent: 경사 하강법
  ground truth: 정답
  hallucination: 환각
  hidden layer: 은닉층
  hidden state: 은닉 상태
  hyperparameter: 하이퍼파라미터
  in-context learning: 인컨텍스트 학습
  instruction tuning: 인스트럭션 튜닝
  label: 레이블
  large language model: 대규모 언어 모델
  machine learning: 머신러닝
  mixture of experts: 전문가 혼합
  optimizer: 옵티마이저
  outlier: 이상치
  overfitting: 과적합
  perplexity: 퍼플렉서티
  positional encoding: 위치 인코딩
  post-training: 사후 학습
  pre-trained: 사전 학습된
  pre-training: 사전 학습
  pretrained: 사전 학습된
  pretraining: 사전 학습
  pruning: 가지치기
  regularization: 정칙화
  residual connection: 잔차 연결
  retrieval-augmented generation: 검색 증강 생성
  robustness: 강건성
  scaling law: 스케일링 법칙
  self-attention: 셀프 어텐션
  self-supervised learning: 자기 지도 학습
  test set: 테스트 세트
  tokenizer: 토크나이저
  training set: 학습 세트
  training: 학습
  underfitting: 과소적합
  validation set: 검증 세트
  zero-shot: 제로샷

# A strong model gets these right unaided.
basic:
  # Programming
  abstract class: 추상 클래스
  abstraction: 추상화
  algorithm: 알고리즘
  array: 배열
  asynchronous: 비동기
  attribute: 속성
  backslash: 백슬래시
  backtick: 백틱
  binary search: 이진 탐색
  binary tree: 이진 트리
  binary: 바이너리
  binding: 바인딩
  breakpoint: 중단점
  buffer: 버퍼
  bug: 버그
  by default: 기본적으로
  byte: 바이트
  bytecode: 바이트코드
  callback: 콜백
  case-sensitive: 대소문자 구분
  class: 클래스
  closure: 클로저
  code block: 코드 블록
  compile: 컴파일
  compiler: 컴파일러
  concurrency: 동시성
  constructor: 생성자
  context: 컨텍스트
  coroutine: 코루틴
  curly brace: 중괄호
  data structure: 자료 구조
  debugger: 디버거
  debugging: 디버깅
  declaration: 선언
  decoding: 디코딩
  decorator: 데코레이터
  default value: 기본값
  delimiter: 구분자
  dictionary: 딕셔너리
  double quote: 큰따옴표
  encapsulation: 캡슐화
  encoding: 인코딩
  error message: 오류 메시지
  error: 오류
  event loop: 이벤트 루프
  event: 이벤트
  exception: 예외
  fallback: 폴백
  field: 필드
  floating point: 부동 소수점
  for instance: 예를 들어
  from scratch: 처음부터
  function: 함수
  garbage collection: 가비지 컬렉션
  global variable: 전역 변수
  handler: 핸들러
  hash: 해시
  hashing: 해싱
  helper: 헬퍼
  hook: 훅
  identifier: 식별자
  implementation: 구현
  indentation: 들여쓰기
  inheritance: 상속
  initialization: 초기화
  inline: 인라인
  instance: 인스턴스
  integer: 정수
  interface: 인터페이스
  interpreter: 인터프리터
  keyword: 키워드
  lambda: 람다
  linked list: 연결 리스트
  listener: 리스너
  local variable: 지역 변수
  loop: 루프
  macro: 매크로
  mapping: 매핑
  memory leak: 메모리 누수
  memory: 메모리
  message: 메시지
  metadata: 메타데이터
  mixin: 믹스인
  module: 모듈
  mutex: 뮤텍스
  namespace: 네임스페이스
  nested: 중첩
  object: 객체
  offset: 오프셋
  on the fly: 즉석에서
  operand: 피연산자
  out of the box: 별도 설정 없이
  overflow: 오버플로
  overhead: 오버헤드
  parallelism: 병렬성
  parser: 파서
  pointer: 포인터
  polymorphism: 다형성
  prefix: 접두사
  property: 속성
  queue: 큐
  read-only: 읽기 전용
  recursion: 재귀
  runtime: 런타임
  semaphore: 세마포어
  sequence: 시퀀스
  single quote: 작은따옴표
  singleton: 싱글턴
  source code: 소스 코드
  square bracket: 대괄호
  stack: 스택
  standard input: 표준 입력
  standard library: 표준 라이브러리
  standard output: 표준 출력
  string: 문자열
  subprocess: 하위 프로세스
  suffix: 접미사
  synchronous: 동기
  thread: 스레드
  time zone: 시간대
  timestamp: 타임스탬프
  trailing slash: 끝 슬래시
  tuple: 튜플
  under the hood: 내부적으로
  underscore: 밑줄
  variable: 변수
  whitespace: 공백
  wildcard: 와일드카드
  # Tools and projects
  absolute path: 절대 경로
  adapter: 어댑터
  application: 애플리케이션
  architecture: 아키텍처
  backup: 백업
  benchmark: 벤치마크
  branch: 브랜치
  bundle: 번들
  cache: 캐시
  caching: 캐싱
  checksum: 체크섬
  clipboard: 클립보드
  commit: 커밋
  compatibility: 호환성
  component: 컴포넌트
  compression: 압축
  console: 콘솔
  continuous integration: 지속적 통합
  daemon: 데몬
  dashboard: 대시보드
  deprecation: 지원 중단
  documentation: 문서
  file extension: 파일 확장자
  folder: 폴더
  formatter: 포매터
  framework: 프레임워크
  integration test: 통합 테스트
  internationalization: 국제화
  kernel: 커널
  library: 라이브러리
  linter: 린터
  locale: 로케일
  localization: 현지화
  logger: 로거
  logging: 로깅
  merge conflict: 병합 충돌
  package: 패키지
  patch: 패치
  path: 경로
  performance: 성능
  pipeline: 파이프라인
  plugin: 플러그인
  profiling: 프로파일링
  registry: 레지스트리
  relative path: 상대 경로
  resource: 리소스
  rollback: 롤백
  sandbox: 샌드박스
  script: 스크립트
  specification: 명세
  symbolic link: 심볼릭 링크
  template: 템플릿
  terminal: 터미널
  utility: 유틸리티
  version control: 버전 관리
  workaround: 우회 방법
  # Web and operations
  accessibility: 접근성
  anchor: 앵커
  authentication: 인증
  availability: 가용성
  back end: 백엔드
  backend: 백엔드
  background color: 배경색
  background image: 배경 이미지
  background: 백그라운드
  bandwidth: 대역폭
  browser: 브라우저
  bucket: 버킷
  certificate: 인증서
  chunk: 청크
  client: 클라이언트
  cloud: 클라우드
  cluster: 클러스터
  connection: 연결
  container: 컨테이너
  content: 콘텐츠
  controller: 컨트롤러
  cookie: 쿠키
  cursor: 커서
  database: 데이터베이스
  decryption: 복호화
  deploy: 배포
  deployment: 배포
  dialog: 대화 상자
  domain: 도메인
  dropdown: 드롭다운
  encryption: 암호화
  endpoint: 엔드포인트
  firewall: 방화벽
  form data: 폼 데이터
  form field: 폼 필드
  gateway: 게이트웨이
  handshake: 핸드셰이크
  header: 헤더
  host: 호스트
  idempotent: 멱등
  infrastructure: 인프라
  layout: 레이아웃
  markup: 마크업
  media type: 미디어 타입
  metric: 지표
  microservice: 마이크로서비스
  middleware: 미들웨어
  monitoring: 모니터링
  mount: 마운트
  node: 노드
  notification: 알림
  orchestration: 오케스트레이션
  packet: 패킷
  partition: 파티션
  payload: 페이로드
  permission: 권한
  plain text: 일반 텍스트
  polling: 폴링
  port: 포트
  protocol: 프로토콜
  provisioning: 프로비저닝
  proxy: 프록시
  query: 쿼리
  quota: 할당량
  rendering: 렌더링
  replication: 복제
  request: 요청
  response: 응답
  retry: 재시도
  router: 라우터
  routing: 라우팅
  scalability: 확장성
  scheduler: 스케줄러
  schema: 스키마
  server: 서버
  serverless: 서버리스
  session: 세션
  sharding: 샤딩
  sidebar: 사이드바
  snapshot: 스냅샷
  socket: 소켓
  static: 정적
  status code: 상태 코드
  storage: 스토리지
  stream: 스트림
  streaming: 스트리밍
  subnet: 서브넷
  table of contents: 목차
  theme: 테마
  token: 토큰
  traffic: 트래픽
  transaction: 트랜잭션
  upstream: 업스트림
  viewport: 뷰포트
  virtual machine: 가상 머신
  vulnerability: 취약점
  widget: 위젯
  worker: 워커
  workload: 워크로드
  # Machine learning
  accuracy: 정확도
  activation function: 활성화 함수
  agent: 에이전트
  autoencoder: 오토인코더
  backpropagation: 역전파
  batch size: 배치 크기
  beam search: 빔 탐색
  checkpoint: 체크포인트
  classification: 분류
  classifier: 분류기
  confidence interval: 신뢰 구간
  confusion matrix: 혼동 행렬
  contrastive learning: 대조 학습
  convergence: 수렴
  cosine similarity: 코사인 유사도
  cross-validation: 교차 검증
  decision tree: 결정 트리
  decoder: 디코더
  diffusion model: 확산 모델
  distillation: 증류
  dropout: 드롭아웃
  embedding: 임베딩
  encoder: 인코더
  ensemble: 앙상블
  forward pass: 순전파
  generalization: 일반화
  generative model: 생성 모델
  inference: 추론
  knowledge distillation: 지식 증류
  language model: 언어 모델
  latent space: 잠재 공간
  learning rate: 학습률
  linear regression: 선형 회귀
  logistic regression: 로지스틱 회귀
  logit: 로짓
  loss function: 손실 함수
  matrix: 행렬
  model weight: 모델 가중치
  multimodal: 멀티모달
  natural language processing: 자연어 처리
  neural network: 신경망
  neuron: 뉴런
  normalization: 정규화
  object detection: 객체 탐지
  optimization: 최적화
  preprocessing: 전처리
  probability distribution: 확률 분포
  prompt: 프롬프트
  quantization: 양자화
  recurrent neural network: 순환 신경망
  reinforcement learning: 강화 학습
  reward model: 보상 모델
  sampling: 샘플링
  sentiment analysis: 감성 분석
  softmax: 소프트맥스
  standard deviation: 표준 편차
  supervised learning: 지도 학습
  synthetic data: 합성 데이터
  tensor: 텐서
  time series: 시계열
  tokenization: 토큰화
  transfer learning: 전이 학습
  transformer: 트랜스포머
  unsupervised learning: 비지도 학습
  user agent: 사용자 에이전트
  vector: 벡터
  weight decay: 가중치 감쇠
  # Source text
  import: 임포트
  hyphen: 하이픈
  annotation: 어노테이션
  duplicate: 중복
  slash: 슬래시
  semicolon: 세미콜론
  comma: 쉼표
  uppercase: 대문자
  lowercase: 소문자
