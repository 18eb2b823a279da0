      PROGRAM OLD
      CHARACTER*8 NAME, TITLE*20, GREET*10
      CHARACTER*1 LINE(30)
      INTEGER*2 SMALL(3)
      REAL*8 BIG(200000), W
      COMPLEX*16 Z
      LOGICAL FLAG
      COMMON /A/ X(3), NAME /B/ K
      COMMON BLANK(10)
      EXTERNAL GREET
      DATA SMALL /3*7/, LINE /30*'.'/, (BIG(I), I=5,9) /5*1.5D0/
      DATA TITLE /'A TITLE'/, Z /(1D0,2D0)/
      PRINT *, X, NAME, K, SMALL, BIG(4), BIG(5), DCONJG(Z), DIMAG(Z)
      CALL CHOOSE(2, *10, *20)
   10 PRINT *, 'TEN'
   20 PRINT *, 'TWENTY ', GREET(TITLE(3:7))
      CALL START(5)
      CALL STEP(J)
      CALL STEP(J)
      LINE(J) = '*'
      WRITE (*,30) LINE, AMAX1(X(1), 2.5), IDINT(BIG(6)), FLOAT(J),
     &  DSQRT(DBLE(K)), ISIGN(3,-1), AMOD(7.5,2.0), MAX0(J,K)
   30 FORMAT (1H ,30A1/F5.1,I3,F5.1,D20.10,I3,F5.1,I3)
      ASSIGN 50 TO L
      GO TO L
   40 PRINT *, 'SKIPPED'
   50 DO 60 W = 0D0, 1D0, 0.25D0
   60 BLANK(INT(W*4)+1) = W
      CALL TOTAL(BLANK, 2, 3)
      FLAG = J .GT. 3 .NEQV. K .LT. 0
      DO 70 I = 10, 1, -3
   70 CONTINUE
      DO 80 M = 5, 1
   80 CONTINUE
      PRINT *, FLAG, I, M
      END
      BLOCK DATA
      CHARACTER*8 NAME
      COMMON /A/ X(3), NAME /B/ K
      DATA X /1.,2.,3./, NAME /'COMMON'/, K /9/
      END
      SUBROUTINE CHOOSE(N, *, *)
      RETURN N
      END
      CHARACTER*(*) FUNCTION GREET(S)
      CHARACTER*(*) S
      GREET = '<' // S // '>'
      END
      SUBROUTINE START(N)
      SAVE
      KOUNT = N
      RETURN
      ENTRY STEP(M)
      KOUNT = KOUNT + 1
      M = KOUNT
      END
      SUBROUTINE TOTAL(A, M, N)
      DIMENSION A(M,N), T(M*N*100000)
      COMMON Q(5), R(5)
      T = 1
      PRINT *, ((A(I,J), J=1,N), I=1,M), Q(2), SUM(T)
      END
